package dev.chartermcp.codegen.commands;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.naming.Packages;
import dev.chartermcp.codegen.scaffold.HandlerDraft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where {@code new-tool} drafts a handler.
 *
 * @param generated the packages that the handler imports from
 */
record HandlerLocation(Path sourceRoot, String parentPackage, Packages generated) {
    private static final String SOURCES = "src/main/java";

    /** What the options leave open follows from the project that holds {@code catalogue}: Charter's own, or a user's. */
    static HandlerLocation of(Path catalogue, @Nullable Path sourceRoot, @Nullable String packageName)
            throws IOException {
        Path project = catalogue.resolve("../..").normalize();
        Path server = project.resolve("service/server").resolve(SOURCES);
        Path pom = project.resolve("pom.xml");
        boolean isUsers =
                !Files.isDirectory(server) && Files.isRegularFile(pom) && Files.isDirectory(project.resolve(SOURCES));
        Path usual = isUsers ? project.resolve(SOURCES) : server;
        if (sourceRoot == null && !Files.isDirectory(usual)) {
            throw new MisuseException(
                    "This tool needs a handler, and there is no %s, nor a pom.xml with %s, to put it in. Name a source root with --handlers."
                            .formatted(server, project.resolve(SOURCES)));
        }
        Packages generated = packageName != null
                ? new Packages(packageName)
                : isUsers ? new Packages(ProjectPom.packageName(pom)) : Packages.CHARTER;
        boolean isCharters = !isUsers && generated.equals(Packages.CHARTER);
        return new HandlerLocation(
                requireNonNullElse(sourceRoot, usual), generated.root() + (isCharters ? ".server" : ""), generated);
    }

    HandlerDraft draft(CatalogueContract catalogue, ToolContract tool) {
        return HandlerDraft.of(generated, parentPackage, catalogue, tool);
    }
}
