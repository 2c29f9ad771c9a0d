package dev.chartermcp.codegen.source;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.text.YamlText;
import dev.chartermcp.common.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * Builds a {@link Source} from YAML, with anchors expanded. The parser is SnakeYAML, as in most tools that read
 * OpenAPI on the JVM. Its YAML 1.2 sibling refuses a valid block scalar of blank lines, which published files have.
 */
final class YamlSource {
    private static final int MAX_VALUES = 2_000_000;

    private final Path file;
    private final Findings findings;
    private int values;

    private YamlSource(Path file, Findings findings) {
        this.file = file;
        this.findings = findings;
    }

    static Source read(Path file, byte[] content, Findings findings) throws IOException {
        try (Reader text = new UnicodeReader(new ByteArrayInputStream(content))) {
            YamlSource reader = new YamlSource(file, findings);
            Node root = reader.parse(IOUtils.toString(text));
            return reader.value(root, reader.at(root.getStartMark()), 0);
        }
    }

    private Node parse(String text) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(SourceFiles.MAX_BYTES);
        options.setNestingDepthLimit(SourceFiles.MAX_DEPTH);
        options.setMaxAliasesForCollections(MAX_VALUES);

        Location start = Location.startOf(file);
        Node root;
        try {
            root = new Composer(new ParserImpl(new StreamReader(text), options), new CoreScalars(), options)
                    .getSingleNode();
        } catch (MarkedYAMLException e) {
            throw invalid(
                    at(e.getProblemMark()), (e.getContext() == null ? "" : e.getContext() + ", ") + e.getProblem());
        } catch (ReaderException e) {
            String before = text.substring(0, text.indexOf(e.getCodePoint()));
            throw invalid(
                    new Location(
                            file,
                            StringUtils.countMatches(before, '\n') + 1,
                            before.length() - before.lastIndexOf('\n')),
                    "the character U+%04X is not allowed".formatted(e.getCodePoint()));
        } catch (YAMLException | NumberFormatException e) {
            throw invalid(start, String.valueOf(e.getMessage()));
        }
        if (root == null) {
            throw new MalformedException(start, "The file is empty.");
        }
        return root;
    }

    private static MalformedException invalid(Location at, String problem) {
        return new MalformedException(at, "Not valid YAML: " + StringUtils.strip(problem, " .") + ".");
    }

    private Source value(Node node, Location at, int depth) {
        SourceFiles.checkDepth(depth, at);
        if (++values > MAX_VALUES) {
            throw new MalformedException(at, "With its aliases expanded, the file has over 2,000,000 values.");
        }
        if (node instanceof MappingNode mapping) {
            return Source.object(fields(mapping, depth), at);
        }
        if (node instanceof SequenceNode sequence) {
            List<Source> elements = new ArrayList<>();
            sequence.getValue().forEach(element -> elements.add(value(element, at(element.getStartMark()), depth + 1)));
            return Source.array(elements, at);
        }
        return Source.scalar(scalar(node.getTag(), ((ScalarNode) node).getValue()), at);
    }

    /** Merge keys are resolved here, within the limits, since the parser never finishes a mapping that merges itself. */
    private Map<String, Source> fields(MappingNode mapping, int depth) {
        Map<String, Source> fields = new LinkedHashMap<>();
        List<Source> merged = new ArrayList<>();
        for (NodeTuple entry : mapping.getValue()) {
            Location keyAt = at(entry.getKeyNode().getStartMark());
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                throw new MalformedException(keyAt, "A key must be plain text.");
            }
            Source value = value(entry.getValueNode(), keyAt, depth + 1);
            if (key.getTag().equals(Tag.MERGE)) {
                merged.addAll(value.value().isArray() ? value.elements() : List.of(value));
            } else {
                SourceFiles.putOnce(fields, key.getValue(), value, findings);
            }
        }
        for (Source other : merged) {
            if (!other.value().isObject()) {
                throw invalid(other.at(), "only a mapping can be merged");
            }
            other.fields().forEach(fields::putIfAbsent);
        }
        return fields;
    }

    private static JsonNode scalar(Tag tag, String text) {
        JsonNodeFactory nodes = Json.MAPPER.getNodeFactory();
        if ((tag.equals(Tag.INT) || tag.equals(Tag.FLOAT))
                && YamlText.DECIMAL.matcher(text).matches()) {
            return text.length() < 10 && StringUtils.isNumeric(text)
                    ? nodes.numberNode(Integer.parseInt(text))
                    : Json.MAPPER.readTree(new BigDecimal(text).toString());
        }
        if (tag.equals(Tag.BOOL)) {
            return nodes.booleanNode(Boolean.parseBoolean(text));
        }
        return tag.equals(Tag.NULL) ? nodes.nullNode() : nodes.stringNode(text);
    }

    private Location at(@Nullable Mark mark) {
        return mark == null ? Location.startOf(file) : new Location(file, mark.getLine() + 1, mark.getColumn() + 1);
    }

    /** Plain values as YAML 1.2 reads them, so that {@code no} and {@code 12:30} are text. */
    private static final class CoreScalars extends Resolver {
        @Override
        protected void addImplicitResolvers() {
            addImplicitResolver(Tag.BOOL, Pattern.compile("true|True|TRUE|false|False|FALSE"), "tTfF");
            addImplicitResolver(Tag.FLOAT, YamlText.DECIMAL, null);
            addImplicitResolver(Tag.NULL, Pattern.compile("|~|null|Null|NULL"), null);
            addImplicitResolver(Tag.MERGE, MERGE, "<");
        }
    }
}
