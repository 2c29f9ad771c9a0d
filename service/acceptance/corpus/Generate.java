import dev.chartermcp.codegen.naming.Packages;
import dev.chartermcp.codegen.output.BuildSteps;
import dev.chartermcp.codegen.output.GeneratedFiles;
import java.nio.file.Path;
import org.openapitools.codegen.DefaultGenerator;
import org.openapitools.codegen.config.CodegenConfigurator;

/** Runs the two generators of a build, without Maven. Arguments: the contracts, and the folder to write to. */
final class Generate {
    public static void main(String[] args) throws Exception {
        Path build = Path.of(args[1]);
        new BuildSteps(Path.of(args[0]), null, build, build.resolve("classes")).generate(new Packages("com.acme"), false);
        new DefaultGenerator()
                .opts(new CodegenConfigurator()
                        .setGeneratorName("charter")
                        .setInputSpec(build.resolve(GeneratedFiles.BACKENDS).toString())
                        .setOutputDir(build.resolve("generated-sources/openapi").toString())
                        .toClientOptInput())
                .generate();
    }
}
