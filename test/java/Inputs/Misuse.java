import com.ibm.onnxmlir.OMModel;
import com.ibm.onnxmlir.OMTensor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** What a client can do to the perceptron's tensors, rightly and wrongly. */
public class Misuse {
    static final float[] ROW = {1, 2, 3, 4};
    static final float[] RESULT = {12, -6};

    static class Raw extends OMTensor {
        Raw(ByteBuffer data) {
            super(data, new long[] {1, 4}, data.order(), ONNX_TYPE_FLOAT);
        }
    }

    static OMTensor row() {
        return new OMTensor(ROW, new long[] {1, 4});
    }

    public static void main(String[] arguments) {
        Check.refused("expected 1");
        Check.refused("expected 1", row(), row());
        Check.refused("input 0 is null", (OMTensor) null);
        Check.fails(IllegalArgumentException.class, "is null", () -> OMModel.mainGraph(null));
        Check.refused("has type f64, expected f32", new OMTensor(new double[4], new long[] {1, 4}));
        Check.refused("has shape [2, 4], but holds 4 elements", new OMTensor(ROW, new long[] {2, 4}));
        Check.refused("has shape [-1, -4]", new OMTensor(ROW, new long[] {-1, -4}));
        Check.refused("but holds 4 elements", new OMTensor(ROW, new long[] {1L << 62, 4}));

        OMTensor changed = row();
        changed.setDataType(OMTensor.ONNX_TYPE_UNDEFINED);
        Check.refused("input 0 has no type", changed);
        changed.setDataType(OMTensor.ONNX_TYPE_STRING);
        Check.refused("expected f32", changed);
        changed.setDataType(OMTensor.ONNX_TYPE_FLOAT);
        changed.setStrides(new long[] {4, 2});
        Check.refused("expected dense row-major data", changed);
        Check.fails(IllegalArgumentException.class, "rank of 2", () -> changed.setShape(new long[] {4}));
        Check.fails(IllegalArgumentException.class, "the type is 99", () -> changed.setDataType(99));
        Check.fails(NumberFormatException.class, "FLOAT cannot be read as int", changed::getIntData);

        OMTensor reshaped = new OMTensor(new float[] {1, 2, 3, 4, 1, 2, 3, 4}, new long[] {4, 2});
        reshaped.setShape(new long[] {2, 4});
        Check.equal(Check.run(reshaped)[0].getFloatData(), new float[] {12, -6, 12, -6});
        reshaped.setShape(new long[] {1, 4});
        Check.equal(Check.run(reshaped)[0].getFloatData(), RESULT);
        Check.equal(Check.run(new OMTensor(new float[0], new long[] {0, 4}))[0].getShape(), new long[] {0, 2});

        ByteBuffer direct = ByteBuffer.allocateDirect(16).order(ByteOrder.nativeOrder());
        OMTensor raw = new Raw(direct);
        direct.asFloatBuffer().put(ROW);
        Check.equal(Check.run(raw)[0].getFloatData(), RESULT);
        direct.order(direct.order() == ByteOrder.BIG_ENDIAN ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        Check.refused("_ENDIAN, expected " + ByteOrder.nativeOrder(), raw);

        Check.equal(OMModel.queryEntryPoints()[0], "run_main_graph");
        Check.equal(OMModel.outputSignature(), "[{\"type\":\"f32\",\"dims\":[-1,2],\"name\":\"y\"}]");
        Check.fails(IllegalArgumentException.class, "no entry point 'other'", () -> OMModel.inputSignature("other"));
        System.out.println(OMModel.compilationInfo());
    }
}
