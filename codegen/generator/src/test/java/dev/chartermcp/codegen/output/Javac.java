package dev.chartermcp.codegen.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.naming.Packages;
import dev.chartermcp.codegen.source.Folders;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.openapitools.codegen.DefaultGenerator;
import org.openapitools.codegen.config.CodegenConfigurator;

/** Generates from contracts and compiles the result, with whatever is written by hand beside it, as the build does. */
public record Javac(boolean succeeded, String messages, Path classes) {
    /** Everything is generated into {@code build}, which may already hold sources. */
    public static Javac compile(Workspace contracts, Path build) throws IOException {
        return compile(contracts, build, Packages.CHARTER);
    }

    public static Javac compile(Workspace contracts, Path build, Packages packages) throws IOException {
        generate(contracts, build, packages);
        Path classes = Files.createDirectories(build.resolve("classes"));
        Stream<String> options =
                Stream.of("-d", classes.toString(), "-encoding", "UTF-8", "-cp", System.getProperty("java.class.path"));
        Stream<String> sources = Folders.filesUnder(build).map(Path::toString).filter(name -> name.endsWith(".java"));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int code = ToolProvider.getSystemJavaCompiler()
                .run(null, messages, messages, Stream.concat(options, sources).toArray(String[]::new));
        return new Javac(code == 0, messages.toString(UTF_8), classes);
    }

    /** Charter's step, and then openapi-generator as its Maven plugin runs it. */
    public static void generate(Workspace contracts, Path build, Packages packages) throws IOException {
        new BuildSteps(contracts.root(), null, build, build.resolve("classes")).generate(packages, true);
        new DefaultGenerator()
                .opts(new CodegenConfigurator()
                        .setGeneratorName("charter")
                        .setInputSpec(build.resolve(GeneratedFiles.BACKENDS).toString())
                        .setOutputDir(build.resolve("generated-sources/openapi").toString())
                        .toClientOptInput())
                .generate();
    }

    public URLClassLoader loader() throws IOException {
        assertThat(succeeded).as(messages).isTrue();
        return new URLClassLoader(new URL[] {classes.toUri().toURL()}, Javac.class.getClassLoader());
    }
}
