package dev.chartermcp.spi.contract;

import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Charter's own schema keywords. Clients never see them. */
public final class Marks {
    /** {@code true}: the property is removed from every result. */
    public static final String SECRET = "x-secret";

    /** A list of modes. In any other, the property is not listed, is refused in arguments and removed from results. */
    public static final String MODES = "x-modes";

    /** {@code true}: any JSON value, published without a type, and never converted or dropped. */
    public static final String ANY_JSON = "x-any-json";

    /** {@code true}: an array in a read-only tool's result that may be cut short to fit the size cap. */
    public static final String PAGEABLE = "x-pageable";

    /**
     * {@code true}: an object that stands for bytes, in an argument or a request's body. It has {@code text} or {@code base64},
     * and may have {@code filename} and {@code mediaType}.
     */
    public static final String FILE = "x-file";

    /** On a number with a maximum: how many of it make one. A value that would still fit if multiplied by that is refused. */
    public static final String SCALE = "x-scale";

    /** The argument and the result field that the generator adds to a tool with something pageable. */
    public static final String OFFSET_ARGUMENT = "offset";

    public static final String TRUNCATED_FIELD = "truncated";

    /** The result field for values that break the output schema, each under the JSON pointer to where it was. */
    public static final String UNEXPECTED_FIELD = "unexpected";

    /** The result field for a reply's {@code Link}, {@code Location} and total counts. */
    public static final String HEADERS_FIELD = "responseHeaders";

    /** What the parts of a caller are called. In a tool that does not declare one, such an argument says who is calling. */
    public static final Set<String> IDENTITY_FIELDS = Set.of("organizationId", "userId", "scopeType");

    private Marks() {}

    public static boolean isSecret(JsonNode schema) {
        return schema.path(SECRET).booleanValue(false);
    }
}
