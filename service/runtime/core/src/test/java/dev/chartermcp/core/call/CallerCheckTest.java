package dev.chartermcp.core.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Binding.Route;
import dev.chartermcp.spi.contract.Selection;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class CallerCheckTest {
    private static final Caller CALLER = Caller.user("people", "17", Scope.ALL);

    /** It binds {@code owner} to the caller, declares {@code userId}, and fills {@code organizationId} from {@code team}. */
    private static final Tool TOOL = new Tool(
            "update",
            "people",
            Scope.WRITE,
            false,
            false,
            true,
            List.of(),
            false,
            List.of(new Tool.Alias("edit", Map.of("member", "userId"))),
            Json.MAPPER.readTree("""
                    {"type": "object", "additionalProperties": false, "properties": {
                      "userId": {"type": "string"}, "team": {"type": "string"}, "body": {"type": ["object", "array"]}}}"""),
            null,
            Map.of(),
            List.of(),
            new Binding(
                    "update",
                    List.of(
                            new Route("userId", Place.QUERY, "userId"),
                            new Route("team", Place.QUERY, "organizationId"),
                            new Route("body", Place.WHOLE_BODY, "body")),
                    List.of(new Route("userId", Place.PATH, "owner")),
                    List.of(),
                    Selection.WHOLE,
                    null,
                    Map.of(),
                    Map.of()));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"userId":"m-17"}                         | {"userId":"m-17"}
            {"member":"m-17","userId":null}           | {"userId":"m-17"}
            {"owner":"17","scopeType":"user"}         | {}
            {"owner":17}                              | {}
            {"owner":" 17 "}                          | {}
            {"owner":null,"scopeType":""}             | {}
            {"body":{"owner":"17","friend":{"owner":"b"}}} | {"body":{"owner":"17","friend":{"owner":"b"}}}
            """)
    void passes(String given, String passedOn) {
        assertThat(call(given, false)).hasToString(passedOn);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"owner":"bob"}                       | owner is not the caller's own
            {"owner":["17","bob"]}                | owner is not the caller's own
            {"scopeType":"organization"}          | scopeType is not the caller's own
            {"body":{"owner":"bob"}}              | body.owner is not the caller's own
            {"body":[{},{"owner":"bob"}]}         | body.owner is not the caller's own
            {"body":"{\\"owner\\":\\"bob\\"}"}    | body.owner is not the caller's own
            {"organizationId":"acme"}             | organizationId
            {"member":"ann","userId":"bob"}       | member is the old name of userId
            """)
    void refuses(String given, String words) {
        assertThatThrownBy(() -> call(given, false))
                .isInstanceOf(ToolException.class)
                .hasMessageContaining(words);
    }

    @Test
    void overwritesWhereTheCatalogueSaysSo() {
        assertThat(call("{\"owner\":\"bob\",\"organizationId\":\"acme\",\"body\":{\"owner\":\"bob\"}}", true))
                .hasToString("{\"body\":{\"owner\":\"17\"}}");
    }

    private static ObjectNode call(String given, boolean overwrites) {
        ObjectNode arguments = Json.MAPPER.readTree(given).asObject();
        var check = new CallerCheck(TOOL, overwrites);
        new Arguments(TOOL, "", check.claims()).prepare("edit", arguments, Account.unlimited());
        check.apply(arguments, CALLER);
        return arguments;
    }
}
