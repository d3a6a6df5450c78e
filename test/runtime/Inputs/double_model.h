/* What the compiler would generate for y = 2*x, with x of shape [-1, 3], by way of a buffer. */
static const char *const ENTRY_POINTS[] = {"run_main_graph", "run_main_graph_double", NULL};

static void double_rows(const int64_t *arguments, int64_t begin, int64_t end) {
    for (int64_t index = 3 * begin; index < 3 * end; index++)
        ((float *)arguments[1])[index] = 2 * ((const float *)arguments[0])[index];
}

static void double_body(SticklerCall *call) {
    const float *x = stickler_input(call, 0, "x", ONNX_TYPE_FLOAT, 2, DIMS(-1, 3));
    int64_t dims[] = {stickler_input_dim(call, 0, 0), 3};
    float *doubled = stickler_buffer(call, 0, sizeof(float), 2, dims);
    float *y = stickler_output(call, 0, ONNX_TYPE_FLOAT, 2, dims);
    stickler_check(call, dims[0] != 13, "node 'double': 13 rows are refused");
    stickler_launch(call, double_rows, DIMS((int64_t)x, (int64_t)doubled), dims[0], 10000, "scale",
                    "double");
    memcpy(y, doubled, dims[0] * 3 * sizeof(float));
}

OMTensorList *run_main_graph(OMTensorList *inputs) {
    return stickler_invoke(inputs, double_body, 1, 1, 1, "");
}

const char *const *omQueryEntryPoints(int64_t *count) {
    return stickler_entry_points(count, ENTRY_POINTS);
}

const char *omInputSignature(const char *entry_point) {
    return stickler_signature(entry_point, ENTRY_POINTS, "[x]");
}
