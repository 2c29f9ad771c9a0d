package dev.chartermcp.codegen.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Imported;
import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.commands.AuthoringCommand;
import dev.chartermcp.codegen.commands.ImportCommand;
import dev.chartermcp.codegen.commands.SyncCommand;
import dev.chartermcp.codegen.edit.FileEdit;
import dev.chartermcp.codegen.source.Folders;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An imported catalogue and its description, which a test edits and syncs as a user would. */
final class Shop {
    static final String API = "api.yaml";
    static final String MANIFEST = "shop/catalogue.yaml";
    static final String OPENAPI = "shop/backend.openapi.yaml";

    record Run(int code, String text) {}

    final Workspace files;

    Shop(Path root) throws IOException {
        files = new Workspace(root).write(API, Files.readString(Workspace.RESOURCES.resolve("shop-api.yaml")));
        Run run = run(new ImportCommand(), List.of(root + "/" + API, "--name=shop", "--out=" + root));
        assertThat(run.code).as(run.text).isZero();
    }

    static String tool(String name) {
        return "shop/tools/" + name + ".json";
    }

    static String shape(String name) {
        return "shop/shapes/" + name + ".json";
    }

    Path folder() {
        return files.root().resolve("shop");
    }

    Shop upstream(String old, String replacement) {
        files.edit(API, old, replacement);
        return this;
    }

    /** Adds a path with one GET, before all the others. */
    Shop addUpstream(String path, String operation) {
        return upstream(
                "paths:\n",
                "paths:\n  %s:\n    get: {%s}\n"
                        .formatted(
                                path,
                                operation.contains("responses")
                                        ? operation
                                        : operation + ", responses: {204: {description: OK}}"));
    }

    Shop removeOrders() {
        files.write(API, files.text(API).replaceFirst("(?s)  /orders:.*components:", "components:"));
        return this;
    }

    /** Sets the value at {@code pointer} to some YAML, and writes the whole file again. */
    Shop set(String file, String pointer, String value) {
        ObjectNode json = read(file).asObject();
        json.withObject(StringUtils.substringBeforeLast(pointer, "/"))
                .set(StringUtils.substringAfterLast(pointer, "/"), Imported.json(value));
        files.write(file, new String(FileEdit.create(file, json), UTF_8));
        return this;
    }

    JsonNode read(String file) {
        return Imported.json(files.text(file));
    }

    void delete(String file) throws IOException {
        Files.delete(files.root().resolve(file));
    }

    List<String> names(String subfolder) {
        return Folders.list(folder().resolve(subfolder)).stream()
                .map(Folders::stemOf)
                .toList();
    }

    Run sync(String... options) {
        return run(new SyncCommand(), List.of(folder().toString(), files.root() + "/" + API), options);
    }

    /** It must succeed, leave a catalogue that passes lint, and leave nothing for another sync to do. */
    String merged(String... options) throws IOException {
        Run run = sync(options);
        assertThat(run.code).as(run.text).isZero();
        files.load();
        Map<String, String> after = contents();
        Run again = sync();
        assertThat(again.text).contains("is in step");
        assertThat(contents()).isEqualTo(after);
        return run.text;
    }

    /** It must end with {@code code}, and write nothing. */
    String refused(int code, String... options) throws IOException {
        Map<String, String> before = contents();
        Run run = sync(options);
        assertThat(run.code).as(run.text).isEqualTo(code);
        assertThat(contents()).isEqualTo(before);
        return run.text;
    }

    /** Of every file, hidden or not, in the folder and beside it. */
    Map<String, String> contents() throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> all = Files.walk(files.root())) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                contents.put(Folders.pathIn(files.root(), file), Files.readString(file));
            }
        }
        return contents;
    }

    private static Run run(AuthoringCommand command, List<String> arguments, String... options) {
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text, true);
        int code = new CommandLine(command)
                .setOut(out)
                .setErr(out)
                .execute(Stream.concat(arguments.stream(), Stream.of(options)).toArray(String[]::new));
        return new Run(code, text.toString());
    }
}
