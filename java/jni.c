/* The native methods of NativeModel.java. That class checks their arguments, and frees what they
 * return. Text crosses as bytes, since JNI's own strings are not in UTF-8. */
#include <errno.h>
#include <jni.h>
#include <string.h>

#include "OnnxMlirRuntime.h"

#define NATIVE(result, name) JNIEXPORT result JNICALL Java_com_ibm_onnxmlir_NativeModel_##name
#define STATIC_METHOD JNIEnv *env, __attribute__((unused)) jclass owner

static jbyteArray to_bytes(JNIEnv *env, const char *text) {
    if (!text)
        return NULL;
    jsize length = (jsize)strlen(text);
    jbyteArray bytes = (*env)->NewByteArray(env, length);
    if (bytes)
        (*env)->SetByteArrayRegion(env, bytes, 0, length, (const jbyte *)text);
    return bytes;
}

/* Has NativeModel.fail throw, unless something has thrown already. */
static void fail(JNIEnv *env, jclass owner, int error, const char *message) {
    if ((*env)->ExceptionCheck(env))
        return;
    jbyteArray bytes = to_bytes(env, message);
    jmethodID method = bytes ? (*env)->GetStaticMethodID(env, owner, "fail", "(Z[B)V") : NULL;
    if (method)
        (*env)->CallStaticVoidMethod(env, owner, method, (jboolean)(error == EINVAL), bytes);
    (*env)->ExceptionCheck(env); /* Java 8's -Xcheck:jni wants this after every call. */
}

/* Returns whether Java threw nothing. */
static bool pass_on_warnings(JNIEnv *env, jclass owner) {
    const char *warning;
    for (int64_t index = 0; (warning = sticklerLastWarning(index)); index++) {
        jbyteArray bytes = to_bytes(env, warning);
        jmethodID method = bytes ? (*env)->GetStaticMethodID(env, owner, "warn", "([B)V") : NULL;
        if (method)
            (*env)->CallStaticVoidMethod(env, owner, method, bytes);
        if ((*env)->ExceptionCheck(env))
            return false;
    }
    return true;
}

/* One allocation: `count` pointers, then the strings of `text`, each of which ends in a NUL. */
static char **copy_strings(JNIEnv *env, jbyteArray text, int64_t count) {
    jsize bytes = (*env)->GetArrayLength(env, text);
    char **strings = malloc(count * sizeof *strings + bytes + 1);
    if (!strings)
        return NULL;
    char *next = (char *)(strings + count), *end = next + bytes;
    (*env)->GetByteArrayRegion(env, text, 0, bytes, (jbyte *)next);
    *end = '\0';
    for (int64_t index = 0; index < count; index++) {
        strings[index] = next;
        next += next < end ? strlen(next) + 1 : 0;
    }
    return strings;
}

static OMTensor *copy_tensor(JNIEnv *env, jbyteArray data, const int64_t *shape, int64_t rank,
                             int64_t count, OM_DATA_TYPE type) {
    if (type == ONNX_TYPE_STRING) {
        char **strings = copy_strings(env, data, count);
        OMTensor *tensor =
            strings ? omTensorCreateWithOwnership(strings, shape, rank, type, true) : NULL;
        if (!tensor)
            free(strings);
        return tensor;
    }
    OMTensor *tensor = omTensorCreateEmpty(shape, rank, type);
    if (tensor)
        (*env)->GetByteArrayRegion(env, data, 0, (jsize)omTensorGetBufferSize(tensor),
                                   omTensorGetDataPtr(tensor));
    return tensor;
}

NATIVE(void, silence)(__attribute__((unused)) STATIC_METHOD) {
    sticklerPrintErrors(false);
}

NATIVE(jlong, createTensor)
(STATIC_METHOD, jbyteArray data, jlongArray shape, jlongArray strides, jlong count, jint type) {
    jsize rank = (*env)->GetArrayLength(env, shape);
    jlong *dims = (*env)->GetLongArrayElements(env, shape, NULL);
    if (!dims)
        return 0;
    OMTensor *tensor = copy_tensor(env, data, dims, rank, count, type);
    int error = errno;
    (*env)->ReleaseLongArrayElements(env, shape, dims, JNI_ABORT);
    if (!tensor || (*env)->ExceptionCheck(env)) {
        omTensorDestroy(tensor);
        fail(env, owner, error, error == EINVAL ? "an input has an unusable type or shape"
                                                : "out of memory for a copy of an input");
        return 0;
    }
    (*env)->GetLongArrayRegion(env, strides, 0, rank, omTensorGetStrides(tensor));
    return (jlong)tensor;
}

NATIVE(void, destroyTensor)(__attribute__((unused)) STATIC_METHOD, jlong tensor) {
    omTensorDestroy((OMTensor *)tensor);
}

/* The error and the warnings are read here, since they belong to the system's thread, which a
 * virtual thread may leave between two calls. */
NATIVE(jlongArray, runGraph)(STATIC_METHOD, jlongArray tensors) {
    jlong *pointers = (*env)->GetLongArrayElements(env, tensors, NULL);
    if (!pointers)
        return NULL;
    OMTensorList *inputs =
        omTensorListCreate((OMTensor **)pointers, (*env)->GetArrayLength(env, tensors));
    (*env)->ReleaseLongArrayElements(env, tensors, pointers, JNI_ABORT);
    if (!inputs) {
        fail(env, owner, ENOMEM, "out of memory for the list of inputs");
        return NULL;
    }
    OMTensorList *outputs = run_main_graph(inputs);
    int error = errno;
    omTensorListDestroyShallow(inputs);
    if (!outputs) {
        fail(env, owner, error, sticklerLastError());
        return NULL;
    }
    jsize count = (jsize)omTensorListGetSize(outputs);
    jlongArray results = pass_on_warnings(env, owner) ? (*env)->NewLongArray(env, count) : NULL;
    if (!results) {
        omTensorListDestroy(outputs);
        return NULL;
    }
    (*env)->SetLongArrayRegion(env, results, 0, count, (jlong *)omTensorListGetOmtArray(outputs));
    omTensorListDestroyShallow(outputs);
    return results;
}

NATIVE(jint, typeOf)(__attribute__((unused)) STATIC_METHOD, jlong tensor) {
    return omTensorGetDataType((OMTensor *)tensor);
}

NATIVE(jlongArray, shapeOf)(STATIC_METHOD, jlong tensor) {
    jsize rank = (jsize)omTensorGetRank((OMTensor *)tensor);
    jlongArray shape = (*env)->NewLongArray(env, rank);
    if (shape)
        (*env)->SetLongArrayRegion(env, shape, 0, rank, omTensorGetShape((OMTensor *)tensor));
    return shape;
}

NATIVE(jlong, sizeOf)(__attribute__((unused)) STATIC_METHOD, jlong handle) {
    OMTensor *tensor = (OMTensor *)handle;
    if (omTensorGetDataType(tensor) != ONNX_TYPE_STRING)
        return omTensorGetBufferSize(tensor);
    const char **strings = omTensorGetDataPtr(tensor);
    int64_t bytes = 0;
    for (int64_t left = omTensorGetNumElems(tensor); left > 0; left--)
        bytes += strlen(*strings++) + 1;
    return bytes;
}

/* `data` has the length that sizeOf gives. */
NATIVE(void, copyData)(STATIC_METHOD, jlong handle, jbyteArray data) {
    OMTensor *tensor = (OMTensor *)handle;
    jsize bytes = (*env)->GetArrayLength(env, data);
    if (omTensorGetDataType(tensor) != ONNX_TYPE_STRING) {
        (*env)->SetByteArrayRegion(env, data, 0, bytes, omTensorGetDataPtr(tensor));
        return;
    }
    char *start = (*env)->GetPrimitiveArrayCritical(env, data, NULL);
    if (!start)
        return;
    const char **strings = omTensorGetDataPtr(tensor);
    for (char *next = start; next < start + bytes; next += strlen(next) + 1)
        strcpy(next, *strings++);
    (*env)->ReleasePrimitiveArrayCritical(env, data, start, 0);
}

/* NULL past the last. */
NATIVE(jbyteArray, entryPoint)(STATIC_METHOD, jint index) {
    int64_t count;
    const char *const *names = omQueryEntryPoints(&count);
    return to_bytes(env, index < count ? names[index] : NULL);
}

NATIVE(jbyteArray, signature)(STATIC_METHOD, jint index, jboolean is_of_inputs) {
    const char *name = omQueryEntryPoints(NULL)[index];
    return to_bytes(env, is_of_inputs ? omInputSignature(name) : omOutputSignature(name));
}

NATIVE(jbyteArray, description)(STATIC_METHOD) {
    return to_bytes(env, omCompilationInfo());
}
