package dev.chartermcp.codegen.maven;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.codegen.publish.NpmPackage;
import java.io.IOException;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Lints the contracts, and writes them as the server publishes them, and as an npm package in target/npm. */
@Mojo(name = "archive", defaultPhase = LifecyclePhase.GENERATE_RESOURCES, threadSafe = true)
public final class ArchiveMojo extends ContractsMojo {
    /** The name of the npm package. By default, the artifact's id in lower case, and then -contracts. */
    @Parameter
    @Nullable
    String npmName;

    /** Its licence, as an SPDX expression. By default UNLICENSED, which grants nothing. */
    @Parameter
    @Nullable
    String npmLicense;

    @Override
    void run() throws IOException {
        String usual = StringUtils.stripStart(project.getArtifactId().toLowerCase(Locale.ROOT), "._") + "-contracts";
        steps().archive(new NpmPackage(
                requireNonNullElse(npmName, usual),
                project.getVersion(),
                requireNonNullElse(npmLicense, "UNLICENSED")));
    }
}
