package com.ibm.onnxmlir;

/** The inputs or the outputs of one call, in the order of the model's signature. */
public class OMTensorList {
    private final OMTensor[] tensors;

    /** Keeps the array itself, so replacing an element changes the list. */
    public OMTensorList(OMTensor[] tensors) {
        this.tensors = tensors;
    }

    public OMTensor[] getOmtArray() {
        return tensors;
    }

    public OMTensor getOmtByIndex(int index) {
        return tensors[index];
    }
}
