package dev.chartermcp.codegen.maven;

import dev.chartermcp.codegen.diagnostics.MisuseException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** A goal that fails the build with the message alone: where in the generator it was noticed is of no use to an author. */
abstract class CharterMojo extends AbstractMojo {
    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    MavenProject project;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        try {
            run();
        } catch (MisuseException e) {
            throw new MojoFailureException(e.getMessage());
        } catch (IOException | UncheckedIOException e) {
            throw new MojoExecutionException("A file could not be read or written: " + e, e);
        }
    }

    abstract void run() throws IOException;

    final Path classes() {
        return Path.of(project.getBuild().getOutputDirectory());
    }
}
