package dev.chartermcp.boot.connect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** How to start this process's program again. Every path is absolute, since a desktop client has its own folder and PATH. */
final class ThisJvm {
    private ThisJvm() {}

    /** All that comes before the program's own arguments and settings. It blocks. */
    static StdioCommand start() throws IOException {
        String classPath = System.getProperty("java.class.path");
        String started = System.getProperty("sun.java.command", "");
        if (!classPath.endsWith(".jar") || !started.startsWith(classPath)) {
            String absolute = Stream.of(classPath.split(File.pathSeparator))
                    .map(entry -> new File(entry).getAbsolutePath())
                    .collect(Collectors.joining(File.pathSeparator));
            return java(propertiesBeside(List.of()), "-cp", absolute, StringUtils.substringBefore(started, ' '));
        }
        Path jar = Path.of(classPath).toAbsolutePath();
        Path options = jar.resolveSibling("jvm.options");
        boolean shipped = Files.isRegularFile(options);
        // Any bytes will do, since only plain flags are looked for.
        List<String> flags = propertiesBeside(shipped ? Files.readAllLines(options, ISO_8859_1) : List.of());
        Optional<List<String>> launcher = NpmLauncher.command();
        if (launcher.isPresent()) {
            Map<String, String> env = new TreeMap<>(Map.of("JAVA_HOME", System.getProperty("java.home")));
            if (!flags.isEmpty()) {
                env.put("JAVA_OPTS", String.join(" ", flags));
            }
            return new StdioCommand(
                    launcher.get().get(0), List.of(launcher.get().get(1)), env);
        }
        if (shipped) {
            flags.add(0, "@" + options);
        }
        return java(flags, "-jar", jar.toString());
    }

    private static StdioCommand java(List<String> flags, String... program) {
        Path java = Path.of(System.getProperty("java.home"), "bin", File.separatorChar == '\\' ? "java.exe" : "java");
        return new StdioCommand(
                java.toString(),
                Stream.concat(flags.stream(), Stream.of(program)).toList(),
                Map.of());
    }

    /** Of the JVM's flags only these change what is served. An agent or a debugger's port must not be started twice. */
    private static List<String> propertiesBeside(List<String> known) {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("-D") || flag.startsWith("-Xmx"))
                .filter(flag -> !known.contains(flag) && !flag.startsWith("-D" + NpmLauncher.PROPERTY))
                .map(CarriedValues::ofOption)
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
