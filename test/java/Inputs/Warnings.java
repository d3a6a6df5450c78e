import com.ibm.onnxmlir.OMTensor;

/** Twice takes Exp past NNPA's range. */
public class Warnings {
    public static void main(String[] arguments) {
        OMTensor large = new OMTensor(new float[] {0, 0, 0, 0, 0, 0, 0, 50}, new long[] {2, 4});
        Check.run(large);
        Check.equal(Check.run(large)[0].getFloatData()[0], 1f);
    }
}
