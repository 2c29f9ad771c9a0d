package dev.chartermcp.codegen.schema;

import java.util.List;
import java.util.Set;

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

    public String keyword() {
        return keyword;
    }

    public Form form() {
        return form;
    }
}
