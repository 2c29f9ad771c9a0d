package dev.chartermcp.codegen.schema;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The keywords whose values are schemas. */
public enum Applicator {
    PROPERTIES("properties", Form.MAP),
    ITEMS("items", Form.ONE),
    ADDITIONAL_PROPERTIES("additionalProperties", Form.ONE),
    PATTERN_PROPERTIES("patternProperties", Form.MAP),
    PROPERTY_NAMES("propertyNames", Form.ONE),
    PREFIX_ITEMS("prefixItems", Form.LIST),
    CONTAINS("contains", Form.ONE),
    ONE_OF("oneOf", Form.LIST),
    ANY_OF("anyOf", Form.LIST),
    ALL_OF("allOf", Form.LIST),
    NOT("not", Form.ONE),
    IF("if", Form.ONE),
    THEN("then", Form.ONE),
    ELSE("else", Form.ONE),
    DEPENDENT_SCHEMAS("dependentSchemas", Form.MAP);

    /** Those that describe the parts of a value, where the others put conditions on it. */
    public static final Set<Applicator> STRUCTURAL = Set.of(PROPERTIES, ITEMS, ADDITIONAL_PROPERTIES);

    /** Those of which a value need fit only one member. */
    public static final List<Applicator> ALTERNATIVES = List.of(ONE_OF, ANY_OF);

    public static final List<Applicator> COMBINATORS = List.of(ONE_OF, ANY_OF, ALL_OF);

    private static final Map<String, Applicator> BY_KEYWORD = Maps.uniqueIndex(List.of(values()), Applicator::keyword);

    public enum Form {
        ONE,
        LIST,
        MAP
    }

    private final String keyword;
    private final Form form;

    Applicator(String keyword, Form form) {
        this.keyword = keyword;
        this.form = form;
    }

    /** The applicator that {@code keyword} is, if {@code value} has the form to hold its schemas. */
    static @Nullable Applicator in(String keyword, JsonNode value) {
        Applicator applicator = BY_KEYWORD.get(keyword);
        return applicator != null && (applicator.form == Form.LIST ? value.isArray() : value.isObject())
                ? applicator
                : null;
    }

    /** Whether its schemas are for values within a value, and not for the value itself. */
    public boolean goesWithin() {
        return switch (this) {
            case PROPERTIES, ITEMS, ADDITIONAL_PROPERTIES, PATTERN_PROPERTIES, PROPERTY_NAMES, PREFIX_ITEMS, CONTAINS ->
                true;
            default -> false;
        };
    }

    public String keyword() {
        return keyword;
    }

    public Form form() {
        return form;
    }
}
