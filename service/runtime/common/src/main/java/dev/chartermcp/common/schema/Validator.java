package dev.chartermcp.common.schema;

import com.networknt.schema.Error;
import com.networknt.schema.ExecutionConfig;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.dialect.Dialects;
import com.networknt.schema.vocabulary.Vocabulary;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** A schema, compiled for the full validator. That is slow to load, and most values never need it. */
final class Validator {
    /** Descriptions, and keywords of our own such as {@code x-secret}, are notes. Visiting them would only cost time. */
    private static final Dialect DIALECT = Dialect.builder(Dialects.getDraft202012())
            .vocabularies(vocabularies -> vocabularies.remove(Vocabulary.DRAFT_2020_12_META_DATA.getId()))
            .unknownKeywordFactory((keyword, context) -> null)
            .build();

    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(
            DIALECT,
            registry -> registry.schemaRegistryConfig(
                    SchemaRegistryConfig.builder().locale(Locale.ENGLISH).build()));

    private final Schema compiled;
    private final ExecutionConfig config;

    Validator(JsonNode schema) {
        compiled = REGISTRY.getSchema(schema);
        compiled.initializeValidators();
        config = compiled.createExecutionContext().getExecutionConfig();
    }

    List<Error> errorsIn(JsonNode value) {
        return FirstErrors.in(value, compiled, config);
    }
}
