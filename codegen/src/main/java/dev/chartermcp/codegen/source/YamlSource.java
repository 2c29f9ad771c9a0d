package dev.chartermcp.codegen.source;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.common.Json;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Builds a {@link Source} from YAML 1.2, with anchors expanded. */
final class YamlSource {
    private static final int MAX_VALUES = 2_000_000;
    private static final Pattern DECIMAL =
            Pattern.compile("[-+]?(\\d{1,200}\\.?\\d{0,200}|\\.\\d{1,200})([eE][-+]?\\d{1,3})?");
    private static final LoadSettings SETTINGS = LoadSettings.builder()
            .setSchema(new CoreSchema())
            .setCodePointLimit(SourceFiles.MAX_BYTES)
            .setMaxAliasesForCollections(MAX_VALUES)
            .build();

    private final Path file;
    private final Findings findings;
    private int values;

    private YamlSource(Path file, Findings findings) {
        this.file = file;
        this.findings = findings;
    }

    static Source read(Path file, Findings findings) throws IOException {
        YamlSource reader = new YamlSource(file, findings);
        Location start = Location.startOf(file);
        try (InputStream bytes = Files.newInputStream(file)) {
            Node root = new Compose(SETTINGS)
                    .composeInputStream(bytes)
                    .orElseThrow(() -> new MalformedException(start, "The file is empty."));
            return reader.value(root, reader.at(root.getStartMark()), 0);
        } catch (MarkedYamlEngineException e) {
            throw new MalformedException(
                    reader.at(e.getProblemMark()), "Not valid YAML: " + StringUtils.strip(e.getProblem(), " .") + ".");
        } catch (YamlEngineException e) {
            String problem = e.getCause() instanceof CharacterCodingException ? "it is not UTF-8" : e.getMessage();
            throw new MalformedException(start, "Not valid YAML: " + problem + ".");
        } catch (StackOverflowError e) {
            // The composer recurses, and has no depth limit of its own.
            throw new MalformedException(start, "Values are nested more than " + SourceFiles.MAX_DEPTH + " deep.");
        }
    }

    private Source value(Node node, Location at, int depth) {
        SourceFiles.checkDepth(depth, at);
        if (++values > MAX_VALUES) {
            throw new MalformedException(at, "With its aliases expanded, the file has over 2,000,000 values.");
        }
        if (node instanceof MappingNode mapping) {
            Map<String, Source> fields = new LinkedHashMap<>();
            for (NodeTuple entry : mapping.getValue()) {
                Location keyAt = at(entry.getKeyNode().getStartMark());
                if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                    throw new MalformedException(keyAt, "A key must be plain text.");
                }
                SourceFiles.putOnce(fields, key.getValue(), value(entry.getValueNode(), keyAt, depth + 1), findings);
            }
            return Source.object(fields, at);
        }
        if (node instanceof SequenceNode sequence) {
            List<Source> elements = new ArrayList<>();
            sequence.getValue().forEach(element -> elements.add(value(element, at(element.getStartMark()), depth + 1)));
            return Source.array(elements, at);
        }
        return Source.scalar(scalar(node.getTag(), ((ScalarNode) node).getValue()), at);
    }

    private static JsonNode scalar(Tag tag, String text) {
        JsonNodeFactory nodes = Json.MAPPER.getNodeFactory();
        if ((tag.equals(Tag.INT) || tag.equals(Tag.FLOAT))
                && DECIMAL.matcher(text).matches()) {
            return Json.MAPPER.readTree(new BigDecimal(text).toString());
        }
        if (tag.equals(Tag.BOOL)) {
            return nodes.booleanNode(Boolean.parseBoolean(text));
        }
        return tag.equals(Tag.NULL) ? nodes.nullNode() : nodes.stringNode(text);
    }

    private Location at(Optional<Mark> mark) {
        return mark.map(place -> new Location(file, place.getLine() + 1, place.getColumn() + 1))
                .orElse(Location.startOf(file));
    }
}
