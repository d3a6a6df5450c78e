import com.ibm.onnxmlir.OMModel;
import com.ibm.onnxmlir.OMTensor;
import com.ibm.onnxmlir.OMTensorList;
import java.util.Arrays;
import java.util.Objects;

final class Check {
    static OMTensor[] run(OMTensor... inputs) {
        return OMModel.mainGraph(new OMTensorList(inputs)).getOmtArray();
    }

    static void equal(Object found, Object wanted) {
        if (!Objects.deepEquals(found, wanted)) {
            throw new AssertionError("found, wanted: " + Arrays.deepToString(new Object[] {found, wanted}));
        }
    }

    static void fails(Class<? extends RuntimeException> kind, String words, Runnable action) {
        try {
            action.run();
        } catch (RuntimeException error) {
            if (error.getClass() == kind && error.getMessage().contains(words)) {
                return;
            }
            throw new AssertionError("expected " + kind + ": " + words, error);
        }
        throw new AssertionError("nothing failed, expected: " + words);
    }

    static void refused(String words, OMTensor... inputs) {
        fails(IllegalArgumentException.class, words, () -> run(inputs));
    }
}
