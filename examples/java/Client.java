import com.ibm.onnxmlir.OMModel;
import com.ibm.onnxmlir.OMTensor;
import com.ibm.onnxmlir.OMTensorList;
import java.util.Arrays;

/** Runs the perceptron on two rows. */
public class Client {
    public static void main(String[] arguments) {
        System.out.println("inputs: " + OMModel.inputSignature());
        OMTensor x = new OMTensor(new float[] {1, 2, 3, 4, 0, 4, 0, 2}, new long[] {2, 4});
        OMTensor y = OMModel.mainGraph(new OMTensorList(new OMTensor[] {x})).getOmtByIndex(0);
        System.out.println("y" + Arrays.toString(y.getShape()) + " = " + Arrays.toString(y.getFloatData()));
    }
}
