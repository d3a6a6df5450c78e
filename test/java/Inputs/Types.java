import com.ibm.onnxmlir.OMTensor;

/** Each kind of element goes in and comes out, through the model that make_models.py writes. */
public class Types {
    static final long[] PAIR = {2};

    static OMTensor as(int type, OMTensor tensor) {
        tensor.setDataType(type);
        return tensor;
    }

    public static void main(String[] arguments) {
        String greeting = "gr\u00fc\u00df \ud83d\ude00";
        OMTensor[] inputs = {
            new OMTensor(new byte[] {1, 0}, PAIR, true),
            as(OMTensor.ONNX_TYPE_UINT8, new OMTensor(new byte[] {100, 3}, PAIR)),
            new OMTensor(new short[] {258, -3}, PAIR),
            new OMTensor(new int[] {70000, -3}, PAIR),
            new OMTensor(new long[] {1L << 40}, new long[0]),
            as(OMTensor.ONNX_TYPE_FLOAT16, new OMTensor(new short[] {0x3c00, 0x4200}, PAIR)),
            new OMTensor(new double[] {0.1, -3}, PAIR),
            new OMTensor(new String[] {greeting, ""}, PAIR),
            as(OMTensor.ONNX_TYPE_INT4, new OMTensor(new byte[] {7, 1}, PAIR)),
            // The number that clients compiled against onnx-mlir have for FLOAT8E5M2FNUZ.
            as(20, new OMTensor(new byte[] {0x40, 0x44}, PAIR)),
        };
        OMTensor[] outputs = Check.run(inputs);
        for (int index = 0; index < inputs.length; index++) {
            Check.equal(outputs[index].getDataType(), inputs[index].getDataType());
            Check.equal(outputs[index].getShape(), inputs[index].getShape());
        }
        Check.equal(outputs[0].getBoolData(), new byte[] {0, 1});
        Check.equal(outputs[1].getByteData(), new byte[] {(byte) 200, 6});
        Check.equal(outputs[2].getShortData(), new short[] {-258, 3});
        Check.equal(outputs[3].getIntData(), new int[] {-70000, 3});
        Check.equal(outputs[4].getLongData(), new long[] {-(1L << 40)});
        Check.equal(outputs[5].getShortData(), new short[] {0x4000, 0x4600});
        Check.equal(outputs[6].getDoubleData(), new double[] {-0.1, 3});
        Check.equal(outputs[7].getStringData(), new String[] {greeting + greeting, ""});
        Check.equal(outputs[8].getByteData(), new byte[] {7, 1});
        Check.equal(outputs[9].getByteData(), new byte[] {0x40, 0x44});
        Check.equal(new long[] {outputs[4].getRank(), outputs[4].getNumElems(), outputs[4].getBufferSize()},
                new long[] {0, 1, 8});
        Check.equal(Check.run(outputs)[3].getIntData(), inputs[3].getIntData());

        inputs[7] = new OMTensor(new String[] {"one"}, PAIR);
        Check.refused("input 7 has shape [2], but holds 1 elements of STRING", inputs);
        Check.fails(IllegalArgumentException.class, "string 1", () -> new OMTensor(new String[] {"", "\0"}, PAIR));
    }
}
