package dev.chartermcp.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Makes the copy of this jar that the image and the npm command start. */
@Command(
        name = "unpack",
        description = "Copies this jar to a folder with its JVM flags and a class-data archive, from which it starts"
                + " in half the time. The archive fits only this Java and that folder.")
final class UnpackCommand implements Callable<Integer> {
    private static final String OPTIONS = "jvm.options";

    @Parameters(paramLabel = "FOLDER", description = "A new or empty folder.")
    private Path given = Path.of("");

    @Option(names = "--serve", description = "Also archives what \"serve\" needs, which takes 10 MB more of memory.")
    private boolean serve;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path folder = Files.createDirectories(given.toAbsolutePath().normalize());
        try (Stream<Path> present = Files.list(folder)) {
            if (present.findAny().isPresent()) {
                System.err.println(folder + " is not empty. Name a new folder, or empty it first.");
                return 1;
            }
        }
        Path packed = Path.of(System.getProperty("java.class.path")).toAbsolutePath();
        Path jar = folder.resolve(packed.getFileName());
        var java = new ChildJvm(folder);
        java.run("-Djarmode=tools", "-jar", packed.toString(), "extract", "--destination", folder.toString());

        String flags = new ClassPathResource(OPTIONS, getClass()).getContentAsString(UTF_8);
        Path draft = Files.writeString(folder.resolve(OPTIONS + ".draft"), flags);
        Path classes =
                Files.write(folder.resolve("classes.txt"), new Rehearsals(java, draft, jar).classesLoaded(serve));
        Path archive = folder.resolve("classes.jsa");
        java.run(
                "@" + draft,
                "-Xshare:dump",
                "-XX:SharedClassListFile=" + classes,
                "-XX:SharedArchiveFile=" + archive,
                "-cp",
                jar.toString());
        Files.delete(classes);

        // It comes last, so a folder that has it is complete. Java reads it in the system's own encoding.
        Files.write(draft, List.of(flags, quoted("-XX:SharedArchiveFile=" + archive)), ChildJvm.SYSTEM_CHARSET);
        Path options = Files.move(draft, folder.resolve(OPTIONS), StandardCopyOption.ATOMIC_MOVE);
        System.out.printf("Start it with: java @%s -jar %s%n", options, jar);
        return 0;
    }

    private static String quoted(String argument) {
        return '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
