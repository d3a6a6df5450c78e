package com.ibm.onnxmlir;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.logging.Logger;

/** Loads the library in this jar, and copies tensors to and from it. Its other half is jni.c. */
final class NativeModel {
    private static final String LIBRARY = "libmodel.so";
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;
    private static final int MOST_WARNINGS = 16;
    private static final Set<String> WARNINGS = new HashSet<>();

    /** For ONNX's types from 20 on, the numbers of onnx-mlir's C interface, where they differ. */
    private static final int FIRST_RENUMBERED = OMTensor.ONNX_TYPE_FLOAT8E5M2FNUZ;
    private static final List<Integer> RENUMBERED = Arrays.asList(22, 20, 21);

    static {
        try {
            load();
        } catch (IOException error) {
            throw new UnsatisfiedLinkError("cannot unpack the model into java.io.tmpdir: " + error);
        }
        silence();
    }

    private NativeModel() {}

    /** The system loads only files. Once it has, the file need not have a name. */
    private static void load() throws IOException {
        try (InputStream packed = NativeModel.class.getResourceAsStream(LIBRARY)) {
            if (packed == null) {
                throw new UnsatisfiedLinkError("the jar has no com/ibm/onnxmlir/" + LIBRARY);
            }
            Path folder = Files.createTempDirectory("stickler-").toAbsolutePath();
            Path library = folder.resolve(LIBRARY);
            try {
                Files.copy(packed, library);
                System.load(library.toString());
            } finally {
                Files.deleteIfExists(library);
                Files.delete(folder);
            }
        }
    }

    static OMTensor[] run(OMTensor[] inputs) {
        long[] copies = new long[inputs.length];
        long[] results = {};
        try {
            for (int index = 0; index < inputs.length; index++) {
                copies[index] = copyIn(inputs[index], index);
            }
            results = runGraph(copies);
            OMTensor[] outputs = new OMTensor[results.length];
            for (int index = 0; index < results.length; index++) {
                outputs[index] = copyOut(results[index], index);
            }
            return outputs;
        } finally {
            destroyAll(results);
            destroyAll(copies);
        }
    }

    static List<String> entryPoints() {
        List<String> names = new ArrayList<>();
        for (byte[] name; (name = entryPoint(names.size())) != null; ) {
            names.add(new String(name, UTF_8));
        }
        return names;
    }

    static String signature(String entryPoint, boolean isOfInputs) {
        List<String> names = entryPoints();
        if (!names.contains(entryPoint)) {
            throw new IllegalArgumentException("there is no entry point '" + entryPoint + "'; the model has " + names);
        }
        return new String(signature(names.indexOf(entryPoint), isOfInputs), UTF_8);
    }

    static String compilationInfo() {
        return new String(description(), UTF_8);
    }

    private static long copyIn(OMTensor tensor, int index) {
        if (tensor == null) {
            throw refusal(index, "is null");
        }
        // Another thread could change the tensor's own shape after the checks.
        long[] shape = tensor.getShape().clone();
        int type = tensor.getDataType();
        ByteBuffer data = tensor.getData();
        boolean isText = type == OMTensor.ONNX_TYPE_STRING;
        int width = OMTensor.ONNX_TYPE_SIZE[type];
        if (width == 0 && !isText) {
            throw refusal(index, "has no type");
        }
        if (width > 1 && data.order() != ByteOrder.nativeOrder()) {
            throw refusal(index, "is " + data.order() + ", expected " + ByteOrder.nativeOrder());
        }
        byte[] bytes = arrayOf(data);
        long held = isText ? OMTensor.countStrings(bytes) : bytes.length / width;
        // In double, the product cannot wrap around to a small number.
        double count = 1;
        for (long size : shape) {
            count *= size < 0 ? Double.NaN : size;
        }
        if (!(count <= held)) {
            throw refusal(index, "has shape " + Arrays.toString(shape) + ", but holds " + held + " elements of "
                    + OMTensor.ONNX_TYPE_NAME[type]);
        }
        return createTensor(bytes, shape, tensor.getStrides(), (long) count, toNativeType(type));
    }

    private static OMTensor copyOut(long tensor, int index) {
        long size = sizeOf(tensor);
        if (size > LONGEST_ARRAY) {
            throw new IllegalStateException("output " + index + " has " + size + " bytes, more than a Java array holds");
        }
        byte[] bytes = new byte[(int) size];
        copyData(tensor, bytes);
        int type = toJavaType(typeOf(tensor));
        return new OMTensor(ByteBuffer.wrap(bytes), shapeOf(tensor), ByteOrder.nativeOrder(), type);
    }

    private static byte[] arrayOf(ByteBuffer data) {
        if (data.hasArray() && data.array().length == data.limit()) {
            return data.array();
        }
        return OMTensor.copyOf(data);
    }

    private static int toNativeType(int type) {
        int position = type - FIRST_RENUMBERED;
        return position >= 0 && position < RENUMBERED.size() ? RENUMBERED.get(position) : type;
    }

    private static int toJavaType(int type) {
        return RENUMBERED.contains(type) ? FIRST_RENUMBERED + RENUMBERED.indexOf(type) : type;
    }

    private static void destroyAll(long[] tensors) {
        for (long tensor : tensors) {
            destroyTensor(tensor);
        }
    }

    private static IllegalArgumentException refusal(int index, String fault) {
        return new IllegalArgumentException("input " + index + " " + fault);
    }

    /** Called from jni.c. */
    private static void fail(boolean blamesInputs, byte[] reason) {
        String message = new String(reason, UTF_8);
        throw blamesInputs ? new IllegalArgumentException(message) : new IllegalStateException(message);
    }

    /** Called from jni.c. As the library would, it gives each warning once, and only the first few. */
    private static void warn(byte[] warning) {
        String message = new String(warning, UTF_8);
        synchronized (WARNINGS) {
            if (WARNINGS.size() == MOST_WARNINGS || !WARNINGS.add(message)) {
                return;
            }
        }
        Logger.getLogger(OMModel.class.getName()).warning(message);
    }

    private static native void silence();

    private static native long createTensor(byte[] data, long[] shape, long[] strides, long count, int type);

    private static native void destroyTensor(long tensor);

    private static native long[] runGraph(long[] inputs);

    private static native int typeOf(long tensor);

    private static native long[] shapeOf(long tensor);

    private static native long sizeOf(long tensor);

    private static native void copyData(long tensor, byte[] data);

    private static native byte[] entryPoint(int index);

    private static native byte[] signature(int entryPoint, boolean isOfInputs);

    private static native byte[] description();
}
