package dev.chartermcp.codegen.maven;

import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diff.DiffFormat;
import dev.chartermcp.codegen.diff.DiffReport;
import dev.chartermcp.codegen.diff.Versions;
import dev.chartermcp.codegen.load.CatalogueLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Lists the changes in the contracts since an earlier version, and fails if any is breaking. */
@Mojo(name = "diff", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class DiffMojo extends ContractsMojo {
    /**
     * The version that clients rely on: a folder, a jar with an archive, a git revision, or "released", the commit that
     * last changed the file RELEASE among the contracts.
     */
    @Parameter(property = "charter.against", defaultValue = Versions.RELEASED)
    String against;

    @Override
    void run() throws IOException {
        Path now = CatalogueLoader.requireCatalogues(contracts.toPath());
        Path local = project.getBasedir().toPath().resolve(against);
        try (Versions versions = new Versions(now)) {
            DiffReport diff = DiffReport.between(
                    versions.load(Files.exists(local) ? local.toString() : against), versions.load(now.toString()));
            String report = DiffFormat.TEXT.render(diff).strip();
            if (diff.isBreaking()) {
                throw new MisuseException("The contracts break clients of %s.\n%s".formatted(against, report));
            }
            report.lines().forEach(getLog()::info);
        }
    }
}
