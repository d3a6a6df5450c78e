package com.ibm.onnxmlir;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * An input or an output, with its elements in row-major order. The getters and setters of the elements copy them. A
 * setter also sets the type; for one that Java lacks, such as UINT8 or FLOAT16, call {@link #setDataType} after it.
 *
 * <p>Threads may share a tensor that none of them changes.
 */
public class OMTensor {
    // ONNX's numbers.
    public static final int ONNX_TYPE_UNDEFINED = 0;
    public static final int ONNX_TYPE_FLOAT = 1;
    public static final int ONNX_TYPE_UINT8 = 2;
    public static final int ONNX_TYPE_INT8 = 3;
    public static final int ONNX_TYPE_UINT16 = 4;
    public static final int ONNX_TYPE_INT16 = 5;
    public static final int ONNX_TYPE_INT32 = 6;
    public static final int ONNX_TYPE_INT64 = 7;
    public static final int ONNX_TYPE_STRING = 8;
    public static final int ONNX_TYPE_BOOL = 9;
    public static final int ONNX_TYPE_FLOAT16 = 10;
    public static final int ONNX_TYPE_DOUBLE = 11;
    public static final int ONNX_TYPE_UINT32 = 12;
    public static final int ONNX_TYPE_UINT64 = 13;
    public static final int ONNX_TYPE_COMPLEX64 = 14;
    public static final int ONNX_TYPE_COMPLEX128 = 15;
    public static final int ONNX_TYPE_BFLOAT16 = 16;
    public static final int ONNX_TYPE_FLOAT8E4M3FN = 17;
    public static final int ONNX_TYPE_FLOAT8E4M3FNUZ = 18;
    public static final int ONNX_TYPE_FLOAT8E5M2 = 19;
    public static final int ONNX_TYPE_FLOAT8E5M2FNUZ = 20;
    public static final int ONNX_TYPE_UINT4 = 21;
    public static final int ONNX_TYPE_INT4 = 22;
    public static final int ONNX_TYPE_FLOAT4E2M1 = 23;
    public static final int ONNX_TYPE_FLOAT8E8M0 = 24;
    public static final int ONNX_TYPE_UINT2 = 25;
    public static final int ONNX_TYPE_INT2 = 26;
    public static final int ONNX_TYPE_FLOAT6E2M3 = 27;
    public static final int ONNX_TYPE_FLOAT6E3M2 = 28;
    public static final int LAST_ONNX_TYPE = ONNX_TYPE_FLOAT6E3M2;

    /** The bytes of one element, by type. One of fewer than 8 bits lies in the low bits of a byte. */
    public static final int[] ONNX_TYPE_SIZE = {
        0, 4, 1, 1, 2, 2, 4, 8, 0, 1, 2, 8, 4, 8, 8, 16, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    };

    public static final String[] ONNX_TYPE_NAME = {
        "UNDEFINED", "FLOAT", "UINT8", "INT8", "UINT16", "INT16", "INT32", "INT64", "STRING", "BOOL", "FLOAT16",
        "DOUBLE", "UINT32", "UINT64", "COMPLEX64", "COMPLEX128", "BFLOAT16", "FLOAT8E4M3FN", "FLOAT8E4M3FNUZ",
        "FLOAT8E5M2", "FLOAT8E5M2FNUZ", "UINT4", "INT4", "FLOAT4E2M1", "FLOAT8E8M0", "UINT2", "INT2", "FLOAT6E2M3",
        "FLOAT6E3M2",
    };

    /** Strings are in UTF-8, each followed by a NUL. */
    private ByteBuffer data;
    private int type;
    private long[] shape;
    private long[] strides;

    /** A tensor of BOOL, with 0 for false and 1 for true, or else of INT8. */
    public OMTensor(byte[] values, long[] shape, boolean isBool) {
        this(shape);
        allocate(isBool ? ONNX_TYPE_BOOL : ONNX_TYPE_INT8, values.length).put(values);
    }

    public OMTensor(byte[] values, long[] shape) {
        this(values, shape, false);
    }

    public OMTensor(short[] values, long[] shape) {
        this(shape);
        setShortData(values);
    }

    public OMTensor(int[] values, long[] shape) {
        this(shape);
        setIntData(values);
    }

    public OMTensor(long[] values, long[] shape) {
        this(shape);
        setLongData(values);
    }

    public OMTensor(float[] values, long[] shape) {
        this(shape);
        setFloatData(values);
    }

    public OMTensor(double[] values, long[] shape) {
        this(shape);
        setDoubleData(values);
    }

    public OMTensor(String[] values, long[] shape) {
        this(shape);
        setStringData(values);
    }

    /** A tensor over {@code data} itself, from its start to its limit. */
    protected OMTensor(ByteBuffer data, long[] shape, ByteOrder order, int type) {
        this(shape);
        this.data = data.order(order);
        this.type = known(type);
    }

    /** A tensor over a copy of {@code data}. */
    protected OMTensor(ByteBuffer data, long[] shape, long[] strides, int type) {
        this(ByteBuffer.wrap(copyOf(data)), shape, ByteOrder.nativeOrder(), type);
        this.strides = ofSameRank(strides);
    }

    private OMTensor(long[] shape) {
        this.shape = shape.clone();
        this.strides = denseStrides(shape);
    }

    public byte[] getBoolData() {
        countAs("bool", type == ONNX_TYPE_BOOL);
        return copyOf(data);
    }

    public void setBoolData(byte[] values) {
        allocate(ONNX_TYPE_BOOL, values.length).put(values);
    }

    /** Also the bits of any other type of at most 8 bits. */
    public byte[] getByteData() {
        countAs("byte", width() == Byte.BYTES);
        return copyOf(data);
    }

    public void setByteData(byte[] values) {
        allocate(ONNX_TYPE_INT8, values.length).put(values);
    }

    /** Also the bits of FLOAT16 and BFLOAT16. */
    public short[] getShortData() {
        short[] values = new short[countAs("short", width() == Short.BYTES)];
        whole(data).asShortBuffer().get(values);
        return values;
    }

    public void setShortData(short[] values) {
        allocate(ONNX_TYPE_INT16, values.length).asShortBuffer().put(values);
    }

    public int[] getIntData() {
        int[] values = new int[countAs("int", type == ONNX_TYPE_INT32 || type == ONNX_TYPE_UINT32)];
        whole(data).asIntBuffer().get(values);
        return values;
    }

    public void setIntData(int[] values) {
        allocate(ONNX_TYPE_INT32, values.length).asIntBuffer().put(values);
    }

    public long[] getLongData() {
        long[] values = new long[countAs("long", type == ONNX_TYPE_INT64 || type == ONNX_TYPE_UINT64)];
        whole(data).asLongBuffer().get(values);
        return values;
    }

    public void setLongData(long[] values) {
        allocate(ONNX_TYPE_INT64, values.length).asLongBuffer().put(values);
    }

    public float[] getFloatData() {
        float[] values = new float[countAs("float", type == ONNX_TYPE_FLOAT)];
        whole(data).asFloatBuffer().get(values);
        return values;
    }

    public void setFloatData(float[] values) {
        allocate(ONNX_TYPE_FLOAT, values.length).asFloatBuffer().put(values);
    }

    public double[] getDoubleData() {
        double[] values = new double[countAs("double", type == ONNX_TYPE_DOUBLE)];
        whole(data).asDoubleBuffer().get(values);
        return values;
    }

    public void setDoubleData(double[] values) {
        allocate(ONNX_TYPE_DOUBLE, values.length).asDoubleBuffer().put(values);
    }

    public String[] getStringData() {
        countAs("String", type == ONNX_TYPE_STRING);
        byte[] text = copyOf(data);
        return Arrays.copyOf(new String(text, UTF_8).split("\0", -1), countStrings(text));
    }

    /** No string may be null, or hold a NUL. */
    public void setStringData(String[] values) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (int index = 0; index < values.length; index++) {
            if (values[index] == null || values[index].contains("\0")) {
                throw new IllegalArgumentException("string " + index + " is null or holds a NUL");
            }
            byte[] bytes = values[index].getBytes(UTF_8);
            text.write(bytes, 0, bytes.length);
            text.write(0);
        }
        data = ByteBuffer.wrap(text.toByteArray()).order(ByteOrder.nativeOrder());
        type = ONNX_TYPE_STRING;
    }

    public long[] getShape() {
        return shape;
    }

    /** The rank cannot change. Strides that were row-major stay so. */
    public void setShape(long[] shape) {
        if (Arrays.equals(strides, denseStrides(this.shape))) {
            strides = denseStrides(ofSameRank(shape));
        }
        this.shape = ofSameRank(shape);
    }

    /** Strides count elements. */
    public long[] getStrides() {
        return strides;
    }

    /** A model takes only the strides of dense, row-major data. */
    public void setStrides(long[] strides) {
        this.strides = ofSameRank(strides);
    }

    public int getDataType() {
        return type;
    }

    /** Gives the same bytes another meaning. */
    public void setDataType(int type) {
        this.type = known(type);
    }

    /** In bytes. */
    public long getBufferSize() {
        return data.limit();
    }

    public long getRank() {
        return shape.length;
    }

    public long getNumElems() {
        return Arrays.stream(shape).reduce(1, Math::multiplyExact);
    }

    protected ByteBuffer getData() {
        return data;
    }

    protected void setData(ByteBuffer data) {
        this.data = data.order(ByteOrder.nativeOrder());
    }

    static byte[] copyOf(ByteBuffer data) {
        byte[] bytes = new byte[data.limit()];
        whole(data).get(bytes);
        return bytes;
    }

    static int countStrings(byte[] text) {
        int count = 0;
        for (byte unit : text) {
            count += unit == 0 ? 1 : 0;
        }
        return count;
    }

    /** A view with a position of its own, at the start. */
    private static ByteBuffer whole(ByteBuffer data) {
        ByteBuffer view = data.duplicate().order(data.order());
        view.rewind();
        return view;
    }

    private ByteBuffer allocate(int type, int count) {
        long bytes = (long) count * ONNX_TYPE_SIZE[type];
        if (bytes > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("the tensor has " + bytes + " bytes, more than a Java array holds");
        }
        this.data = ByteBuffer.allocate((int) bytes).order(ByteOrder.nativeOrder());
        this.type = type;
        return whole(data);
    }

    private int width() {
        return ONNX_TYPE_SIZE[type];
    }

    /** How many numbers the tensor holds. The exception is the one that onnx-mlir's clients expect. */
    private int countAs(String javaType, boolean isOfThatType) {
        if (!isOfThatType) {
            throw new NumberFormatException("a tensor of " + ONNX_TYPE_NAME[type] + " cannot be read as " + javaType);
        }
        return data.limit() / Math.max(width(), 1);
    }

    private long[] ofSameRank(long[] values) {
        if (values.length != shape.length) {
            throw new IllegalArgumentException(Arrays.toString(values) + " does not fit a rank of " + shape.length);
        }
        return values;
    }

    private static int known(int type) {
        if (type < 0 || type > LAST_ONNX_TYPE) {
            throw new IllegalArgumentException("the type is " + type + ", expected 0 to " + LAST_ONNX_TYPE);
        }
        return type;
    }

    private static long[] denseStrides(long[] shape) {
        long[] strides = new long[shape.length];
        long stride = 1;
        for (int axis = shape.length - 1; axis >= 0; stride *= shape[axis--]) {
            strides[axis] = stride;
        }
        return strides;
    }
}
