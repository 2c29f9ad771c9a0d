package dev.chartermcp.boot.connect;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** How to start this process's program again. Every path is absolute, since a desktop client has its own folder and PATH. */
final class ThisJvm {
    private ThisJvm() {}

    static String executable() {
        return Path.of(System.getProperty("java.home"), "bin", File.separatorChar == '\\' ? "java.exe" : "java")
                .toString();
    }

    /** All that comes before the program's own arguments. It blocks. */
    static List<String> arguments() throws IOException {
        String classPath = System.getProperty("java.class.path");
        String started = System.getProperty("sun.java.command", "");
        if (!classPath.endsWith(".jar") || !started.startsWith(classPath)) {
            List<String> arguments = propertiesBeside(List.of());
            String absolute = Stream.of(classPath.split(File.pathSeparator))
                    .map(entry -> new File(entry).getAbsolutePath())
                    .collect(Collectors.joining(File.pathSeparator));
            arguments.addAll(List.of("-cp", absolute, StringUtils.substringBefore(started, ' ')));
            return arguments;
        }
        Path jar = Path.of(classPath).toAbsolutePath();
        Path options = jar.resolveSibling("jvm.options");
        boolean shipped = Files.isRegularFile(options);
        List<String> arguments = propertiesBeside(shipped ? Files.readAllLines(options) : List.of());
        if (shipped) {
            arguments.add(0, "@" + options);
        }
        arguments.addAll(List.of("-jar", jar.toString()));
        return arguments;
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
