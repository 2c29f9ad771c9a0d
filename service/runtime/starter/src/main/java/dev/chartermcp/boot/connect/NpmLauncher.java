package dev.chartermcp.boot.connect;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The npm package's command, if that started this process. Killed outright, it can pass on no signal. */
public final class NpmLauncher {
    static final String PROPERTY = "dev.chartermcp.launcher.";

    private static final long POLL_MILLIS = 500;
    private static final int MAX_ANCESTORS = 8;
    private static final Pattern NODE = Pattern.compile("(?i).*[/\\\\]node(js|\\.exe)?");

    private NpmLauncher() {}

    /** Has this process shut down in good order once the launcher has gone, or the npx that ran it. */
    public static void follow() {
        Long pid = Long.getLong(PROPERTY + "pid");
        if (pid == null) {
            return;
        }
        List<ProcessHandle> first = lineage(pid);
        var watch = new Thread(
                () -> {
                    try {
                        while (ProcessHandle.of(pid).isPresent() && lineage(pid).equals(first)) {
                            Thread.sleep(POLL_MILLIS);
                        }
                        System.exit(1);
                    } catch (InterruptedException stopped) {
                        Thread.currentThread().interrupt();
                    }
                },
                "charter-launcher");
        watch.setDaemon(true);
        watch.start();
    }

    /** The JVM flag with which a child of this process ends when this one does. */
    public static String flagToFollowThisProcess() {
        return "-D" + PROPERTY + "pid=" + ProcessHandle.current().pid();
    }

    /** Node and the command's script, if that started this process. */
    static Optional<List<String>> command() {
        return Optional.ofNullable(System.getProperty(PROPERTY + "script"))
                .map(script -> List.of(System.getProperty(PROPERTY + "node"), script));
    }

    /** The ancestors up to the launcher, or up to npm. A process gets another parent the moment that its own ends. */
    private static List<ProcessHandle> lineage(long launcher) {
        List<ProcessHandle> ancestors = Stream.iterate(
                        ProcessHandle.current().parent(),
                        Optional::isPresent,
                        child -> child.flatMap(ProcessHandle::parent))
                .flatMap(Optional::stream)
                .limit(MAX_ANCESTORS)
                .toList();
        int end = ancestors.stream().map(ProcessHandle::pid).toList().indexOf(launcher) + 1;
        if (end > 0 && Boolean.getBoolean(PROPERTY + "npm")) {
            // Between npm and the launcher is a shell, unless it has made way for the launcher.
            end += end < ancestors.size() && isNode(ancestors.get(end)) ? 1 : 2;
        }
        return ancestors.subList(0, Math.min(end, ancestors.size()));
    }

    private static boolean isNode(ProcessHandle process) {
        return process.info().command().filter(NODE.asMatchPredicate()).isPresent();
    }
}
