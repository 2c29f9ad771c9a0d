package dev.chartermcp.codegen.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.source.SourceFiles;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.codegen.text.YamlText;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** The bytes of a JSON or YAML file with a new value. */
public final class FileEdit {
    private static final List<ByteOrderMark> WIDE = List.of(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE);

    private FileEdit() {}

    /** For a file that is new. */
    public static byte[] create(String name, JsonNode value) {
        return (isJson(name) ? JsonText.of(value) : YamlText.of(value)).getBytes(UTF_8);
    }

    /**
     * Keeps the comments, layout, key order, line endings and encoding of {@code content}, which holds {@code before}.
     * YAML's aliases are written out if the change would otherwise reach them too. The result is read back to be sure of it.
     */
    public static byte[] change(String name, byte[] content, JsonNode before, JsonNode after) {
        Charset charset = WIDE.stream()
                .filter(mark -> Arrays.equals(mark.getBytes(), Arrays.copyOf(content, mark.length())))
                .map(mark -> Charset.forName(mark.getCharsetName()))
                .findFirst()
                .orElse(UTF_8);
        String whole = new String(content, charset);
        String mark = whole.startsWith("\uFEFF") ? "\uFEFF" : "";
        String newLine =
                StringUtils.countMatches(whole, "\r\n") == StringUtils.countMatches(whole, '\n') && whole.contains("\n")
                        ? "\r\n"
                        : "\n";
        String text = whole.substring(mark.length()).replace(newLine, "\n");
        Stream<TextEdit> ways = isJson(name)
                ? Stream.of(TextEdit.ofJson(text))
                : Stream.of(TextEdit.Liberty.values()).map(liberty -> TextEdit.ofYaml(text, liberty));
        return ways.map(way -> (mark + way.apply(before, after).replace("\n", newLine)).getBytes(charset))
                .filter(bytes -> holds(name, bytes, after))
                .findFirst()
                .orElseThrow(() -> new MisuseException(
                        "%s is laid out in a way that cannot be changed in place. Reformat it, and try again."
                                .formatted(name)));
    }

    private static boolean holds(String name, byte[] content, JsonNode value) {
        Findings findings = new Findings();
        return SourceFiles.parse(Path.of(name), content, findings)
                        .filter(read -> Trees.same(read.value(), value))
                        .isPresent()
                && findings.all().isEmpty();
    }

    private static boolean isJson(String name) {
        return name.endsWith(".json");
    }
}
