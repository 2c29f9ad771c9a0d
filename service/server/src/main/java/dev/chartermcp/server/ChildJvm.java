package dev.chartermcp.server;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs this same Java in {@code folder}. It sees none of the user's settings, so it reaches nothing of theirs. */
record ChildJvm(Path folder) {
    static final Charset SYSTEM_CHARSET = Charset.forName(System.getProperty("native.encoding"));

    /** What Java itself needs, to read paths and to open a socket. */
    private static final Set<String> INHERITED =
            Set.of("LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH", "SystemRoot", "TEMP", "TMP");

    /** Its standard error comes with its output. */
    Process start(Map<String, String> variables, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(arguments);
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().keySet().retainAll(INHERITED);
        builder.environment().putAll(variables);
        return builder.start();
    }

    void run(String... arguments) throws IOException, InterruptedException {
        finish(start(Map.of(), List.of(arguments)));
    }

    /** Ends its input, and gives its output once it has ended. If it fails, the exception has that. */
    static String finish(Process child) throws IOException, InterruptedException {
        child.getOutputStream().close();
        String output = new String(child.getInputStream().readAllBytes(), SYSTEM_CHARSET);
        if (child.waitFor() != 0) {
            throw new IOException("Java exited with %d: %s".formatted(child.exitValue(), output));
        }
        return output;
    }
}
