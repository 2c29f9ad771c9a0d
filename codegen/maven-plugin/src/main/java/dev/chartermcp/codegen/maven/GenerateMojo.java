package dev.chartermcp.codegen.maven;

import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.naming.Packages;
import dev.chartermcp.codegen.output.BuildSteps;
import dev.chartermcp.codegen.output.GeneratedFiles;
import java.io.IOException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * Lints the contracts, and writes their DTOs, tool interfaces and catalogues, and the description from which
 * openapi-generator-maven-plugin makes the clients.
 */
@Mojo(name = "generate", defaultPhase = LifecyclePhase.GENERATE_SOURCES, threadSafe = true)
public final class GenerateMojo extends ContractsMojo {
    /** The package under which code is generated, such as com.acme. It is required. */
    @Parameter
    @Nullable
    String packageName;

    /** Whether to write the page that the settings command prints. One jar on a class path should have it. */
    @Parameter(defaultValue = "true")
    boolean settingsPage;

    @Override
    void run() throws IOException {
        if (packageName == null) {
            throw new MisuseException(
                    "Name the package for generated code in the plugin's configuration, as in <packageName>com.acme</packageName>.");
        }
        BuildSteps steps = steps();
        steps.generate(new Packages(packageName), settingsPage);
        project.addCompileSourceRoot(
                steps.directory().resolve(GeneratedFiles.SOURCES).toString());
    }
}
