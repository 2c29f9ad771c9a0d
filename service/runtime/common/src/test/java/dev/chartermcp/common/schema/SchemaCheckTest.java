package dev.chartermcp.common.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class SchemaCheckTest {
    private final SchemaCheck check = new SchemaCheck(Json.MAPPER.readTree("""
            {"type": "object", "required": ["nodeType"], "additionalProperties": false, "properties": {
              "nodeType": {"type": "string", "minLength": 1},
              "label": {"type": "string", "maxLength": 3},
              "topK": {"type": "integer", "minimum": 1, "maximum": 50},
              "steps": {"type": "array", "items": {"type": "object", "properties": {"op": {"enum": ["add", "cut"]}}}}}}
            """));

    @Test
    void namesEveryFieldAndWhatItAccepts() {
        assertThat(messages("""
                {"type": "x", "label": "hunter2", "topK": "five", "steps": [{"op": "add"}, {"op": "move"}]}
                """))
                .containsExactlyInAnyOrder(
                        "nodeType is required: a string of at least 1 character.",
                        "type is not a known field. Did you mean \"nodeType\"?",
                        "label must be a string of at most 3 characters.",
                        "topK must be an integer from 1 to 50.",
                        "steps[1].op must be one of \"add\", \"cut\".");
    }

    @Test
    void findsNothingInAGoodValue() {
        assertThat(messages("{\"nodeType\": \"rag.retrieve\", \"topK\": 50}")).isEmpty();
    }

    private List<String> messages(String value) {
        return check.problems(Json.MAPPER.readTree(value)).stream()
                .map(SchemaProblem::message)
                .toList();
    }
}
