package com.ibm.onnxmlir;

/** The model that this jar holds. Any number of threads may call it at once. */
public class OMModel {
    private static final String MAIN_GRAPH = "run_main_graph";

    /**
     * Runs the model. The inputs are only read, and the outputs are ordinary Java objects.
     *
     * @throws IllegalArgumentException if the inputs do not suit the model
     * @throws IllegalStateException if the machine lacks memory, or a feature that the model needs
     */
    public static OMTensorList mainGraph(OMTensorList list) {
        if (list == null || list.getOmtArray() == null) {
            throw new IllegalArgumentException("the list of inputs is null");
        }
        return new OMTensorList(NativeModel.run(list.getOmtArray()));
    }

    public static String[] queryEntryPoints() {
        return NativeModel.entryPoints().toArray(new String[0]);
    }

    /** JSON such as {@code [{"type":"f32","dims":[-1,3],"name":"x"}]}. */
    public static String inputSignature() {
        return inputSignature(MAIN_GRAPH);
    }

    public static String inputSignature(String entryPoint) {
        return NativeModel.signature(entryPoint, true);
    }

    public static String outputSignature() {
        return outputSignature(MAIN_GRAPH);
    }

    public static String outputSignature(String entryPoint) {
        return NativeModel.signature(entryPoint, false);
    }

    /** JSON that gives the compiler's version, the target, and whether NNPA is used or emulated. */
    public static String compilationInfo() {
        return NativeModel.compilationInfo();
    }
}
