package dev.chartermcp.codegen.maven;

import dev.chartermcp.codegen.output.BuildSteps;
import java.io.File;
import java.nio.file.Path;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that reads the contracts. */
abstract class ContractsMojo extends CharterMojo {
    /** A folder of catalogues, or one catalogue. */
    @Parameter(defaultValue = "${project.basedir}/contracts", required = true)
    File contracts;

    /** A YAML file that describes the project's own variables. They join the page of settings, and no catalogue may claim one. */
    @Parameter
    @Nullable
    File settingsFile;

    final BuildSteps steps() {
        return new BuildSteps(
                contracts.toPath(),
                settingsFile == null ? null : settingsFile.toPath(),
                Path.of(project.getBuild().getDirectory()),
                classes());
    }
}
