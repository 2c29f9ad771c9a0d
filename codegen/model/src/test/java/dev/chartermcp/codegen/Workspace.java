package dev.chartermcp.codegen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.text.TextFiles;
import dev.chartermcp.common.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** A folder of contracts to try things on. Fixtures hold several files each, under lines of the form {@code --- path}. */
public record Workspace(Path root) {
    public static final Path RESOURCES = Path.of("src/test/resources");

    /** A small catalogue that passes lint, in {@code root/library}. */
    public static Workspace library(Path root) {
        return new Workspace(root).add("library.txt");
    }

    /** Compares with a committed file. {@code mvn test -Dgolden.update} rewrites the file instead. */
    public static void assertGolden(String name, String actual) throws IOException {
        if (Boolean.getBoolean("golden.update")) {
            TextFiles.writeIfChanged(RESOURCES.resolve(name), actual);
        }
        assertThat(actual)
                .as("%s; if the change is meant, run with -Dgolden.update", name)
                .isEqualTo(Files.readString(RESOURCES.resolve(name)));
    }

    public Workspace add(String fixture) {
        Pattern.compile("(?m)^--- ")
                .splitAsStream(fixture(fixture))
                .filter(part -> !part.isEmpty())
                .forEach(
                        part -> write(StringUtils.substringBefore(part, '\n'), StringUtils.substringAfter(part, '\n')));
        return this;
    }

    public Workspace write(String path, String text) {
        try {
            TextFiles.writeIfChanged(root.resolve(path), text);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Replaces the first {@code old} in a file. */
    public Workspace edit(String path, String old, String replacement) {
        assertThat(text(path)).contains(old);
        return write(path, text(path).replaceFirst(Pattern.quote(old), Matcher.quoteReplacement(replacement)));
    }

    public String text(String path) {
        return read(root.resolve(path));
    }

    public JsonNode json(String path) {
        return Json.MAPPER.readTree(text(path));
    }

    /** The catalogues, which must pass lint. */
    public List<CatalogueContract> load() {
        Lint lint = Lint.of(root);
        assertThat(lint.diagnostics()).isEmpty();
        return lint.catalogues();
    }

    public ToolContract tool(String name) {
        return load().get(0).tool(name).orElseThrow();
    }

    private static String fixture(String name) {
        try {
            return Resources.toString(Resources.getResource(name), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
