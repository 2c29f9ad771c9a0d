package dev.chartermcp.codegen.maven;

import dev.chartermcp.codegen.handlers.HandlerIndex;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/**
 * Lists the module's classes that implement a generated tool interface, for the server to make beans of, and the
 * operations that its classes call, for the pacts to cover.
 */
@Mojo(
        name = "handlers",
        defaultPhase = LifecyclePhase.PROCESS_CLASSES,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class HandlersMojo extends CharterMojo {
    /** Whether a module that depends on this one may add handlers. Otherwise every tool that is not bound must have one. */
    @Parameter(defaultValue = "false")
    boolean partial;

    @Override
    void run() throws IOException {
        List<Path> dependencies = project.getArtifacts().stream()
                .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath())
                .map(artifact -> artifact.getFile().toPath())
                .toList();
        new HandlerIndex(classes(), dependencies).write(partial);
    }
}
