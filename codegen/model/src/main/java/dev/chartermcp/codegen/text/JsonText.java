package dev.chartermcp.codegen.text;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.chartermcp.common.Json;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** JSON as files hold it: the same bytes on every platform. */
public final class JsonText {
    private static final DefaultIndenter INDENT = new DefaultIndenter("  ", "\n");

    /** A null component is left out, because a {@code JsonNode} would read back as a null node and not as absent. */
    private static final JsonMapper SPARSE = Json.MAPPER
            .rebuild()
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            .build();

    private static final ObjectWriter WRITER = SPARSE.writer()
            .with(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                            .withObjectEmptySeparator("")
                            .withArrayEmptySeparator(""))
                    .withObjectIndenter(INDENT)
                    .withArrayIndenter(INDENT));

    private JsonText() {}

    /** What {@link #of} writes, as a tree that reads back to the same value. */
    public static JsonNode treeOf(Object value) {
        return SPARSE.valueToTree(value);
    }

    public static String of(Object value) {
        return WRITER.writeValueAsString(value) + "\n";
    }
}
