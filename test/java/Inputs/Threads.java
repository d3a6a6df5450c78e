import com.ibm.onnxmlir.OMTensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Calls the perceptron from four threads. Every other call fails, in a way that is the thread's own. */
public class Threads {
    static final int THREADS = 4;
    static final float[][] W = {{1, 0, -1}, {0, 1, 0.5f}, {2, -1, 0}, {0.5f, 0.5f, 1}};
    static final float[] B = {1, -2, 0};
    static final float[][] V = {{1, -1}, {2, 0.5f}, {0.5f, 1}};

    /** Small whole inputs make every sum exact, on NNPA too. */
    static void checkRows(Random random, int rows) {
        float[] x = new float[rows * 4];
        float[] y = new float[rows * 2];
        for (int row = 0; row < rows; row++) {
            float[] hidden = B.clone();
            for (int i = 0; i < 4; i++) {
                x[row * 4 + i] = random.nextInt(9) - 4;
                for (int j = 0; j < 3; j++) {
                    hidden[j] += x[row * 4 + i] * W[i][j];
                }
            }
            for (int j = 0; j < 3; j++) {
                for (int k = 0; k < 2; k++) {
                    y[row * 2 + k] += Math.max(hidden[j], 0) * V[j][k];
                }
            }
        }
        OMTensor output = Check.run(new OMTensor(x, new long[] {rows, 4}))[0];
        Check.equal(output.getShape(), new long[] {rows, 2});
        float[] found = output.getFloatData();
        for (int index = 0; index < found.length; index++) {
            found[index] += 0f; // A zero loses its sign.
        }
        Check.equal(found, y);
    }

    public static void main(String[] arguments) throws Exception {
        int rounds = Integer.parseInt(arguments[0]);
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        CyclicBarrier start = new CyclicBarrier(THREADS);
        List<Future<Integer>> results = new ArrayList<>();
        for (int thread = 0; thread < THREADS; thread++) {
            int width = 5 + thread;
            results.add(pool.submit(() -> {
                Random random = new Random(width);
                start.await();
                for (int round = 0; round < rounds; round++) {
                    // The long inputs wake the model's own threads.
                    checkRows(random, round % 20 == 19 ? 20000 : 1 + random.nextInt(50));
                    Check.refused("input 0 'x' has shape [1, " + width + "], expected [-1, 4]",
                            new OMTensor(new float[width], new long[] {1, width}));
                }
                return 2 * rounds;
            }));
        }
        pool.shutdown();
        int calls = 0;
        for (Future<Integer> result : results) {
            calls += result.get();
        }
        System.out.println(calls + " calls");
    }
}
