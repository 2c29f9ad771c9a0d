package dev.chartermcp.codegen.text;

import dev.chartermcp.common.Json;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.Tag;
import tools.jackson.databind.JsonNode;

/** YAML that quotes any text that version 1.1 or 1.2 would take for something else. */
public final class YamlText {
    /** What is read as a number, unless it is quoted. */
    public static final Pattern DECIMAL =
            Pattern.compile("[-+]?(\\d{1,200}\\.?\\d{0,200}|\\.\\d{1,200})([eE][-+]?\\d{1,3})?");

    private YamlText() {}

    public static String of(JsonNode json) {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        options.setWidth(120);
        Yaml yaml = new Yaml(options);
        yaml.addImplicitResolver(Tag.FLOAT, DECIMAL, null);
        return yaml.dump(Json.MAPPER.treeToValue(json, Object.class));
    }
}
