import java.lang.reflect.Method;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** Runs the class Main for a while, and says in which line of its source it is found most often. */
class ProfileLines {
    static final long MILLISECONDS = 2000;
    static final Map<Integer, Integer> samples = new HashMap<>();

    public static void main(String[] args) throws Exception {
        Thread sampler = new Thread(ProfileLines::sample);
        sampler.setDaemon(true);
        sampler.start();
        Runtime.getRuntime().addShutdownHook(new Thread(ProfileLines::finish));
        Method main = Class.forName("Main").getMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) args);
    }

    static void sample() {
        long deadline = System.currentTimeMillis() + MILLISECONDS;
        while (System.currentTimeMillis() < deadline) {
            Thread.getAllStackTraces().forEach(ProfileLines::count);
            java.util.concurrent.locks.LockSupport.parkNanos(5_000_000);
        }
        finish();
    }

    /** The time in a library goes to the line that called it. */
    static synchronized void count(Thread thread, StackTraceElement[] calls) {
        for (StackTraceElement call : calls) {
            if (thread.getState() == Thread.State.RUNNABLE && "Main.java".equals(call.getFileName())) {
                samples.merge(call.getLineNumber(), 1, Integer::sum);
                return;
            }
        }
    }

    static synchronized void finish() {
        int total = samples.values().stream().mapToInt(count -> count).sum();
        if (total >= 20) {
            Map.Entry<Integer, Integer> worst = Collections.max(samples.entrySet(), Map.Entry.comparingByValue());
            System.err.println("\nline " + worst.getKey() + " takes " + 100 * worst.getValue() / total + "%");
        }
        Runtime.getRuntime().halt(0);
    }
}
