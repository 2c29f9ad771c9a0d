package dev.chartermcp.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.fixture.api.desk.tools.GetTopicInput;
import dev.chartermcp.fixture.api.notes.tools.TakeRemindersOutput;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.http.HttpHeaders;

@CharterTest
class ToolTesterTest {
    @Autowired
    ToolTester tools;

    @Autowired
    ScriptedBackend backend;

    @Test
    void callsAHandlerThroughItsGeneratedClient() {
        backend.on("takeReminders").reply(List.of("Tea ☕"));

        var output = tools.catalogue("notes").call("take_reminders").result(TakeRemindersOutput.class);

        assertThat(output.getReminders()).containsExactly("Tea ☕");
    }

    @Test
    void givesAHandlersErrorForAGeneratedInput() {
        ToolOutcome outcome = tools.call("get_topic", new GetTopicInput().topicId("none"));

        assertThat(outcome.error())
                .extracting(ToolFailure::code, ToolFailure::message, ToolFailure::hint)
                .containsExactly("NOT_FOUND", "There is no such topic.", "Call list_topics.");
        assertThatThrownBy(outcome::result)
                .isInstanceOf(AssertionError.class)
                .hasMessage(
                        "Expected a result from get_topic, but it failed with NOT_FOUND: There is no such topic. Call list_topics.");
    }

    @Test
    void saysWhatTheResultIsWhenAnotherWasExpected() {
        backend.on("getAgent").reply(Map.of("id", "a", "name", "Legal"));

        ToolOutcome outcome = tools.call("get_agent", "{\"agentId\": \"a\"}").matches("{\"name\": \"Legal\"}");

        assertThatThrownBy(outcome::error)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("Expected an error from get_agent", "Legal");
        assertThatThrownBy(() -> outcome.matches(Map.of("name", "Sales")))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("Legal", "Sales");
    }

    @Test
    void callsAsWhoeverIsNamed() {
        backend.on("listAgents").reply("[]");
        backend.on("saveNote").reply("{}");

        tools.call("list_agents").result();
        tools.as("acme", "ann").userScoped().call("list_agents").result();
        tools.as("bo").catalogue("notes").call("save_note", Map.of("text", "x")).result();

        assertThat(backend.requests())
                .map(request -> callerIn(request.headers()))
                .containsExactly("test-org test-user organization", "acme ann user", "null bo user");
    }

    @Test
    void aReadOnlyCallerCannotWrite() {
        backend.on("listAgents").reply("[]");
        ToolTester reader = tools.readOnly();

        reader.call("list_agents").matches("{\"agents\": []}");

        assertThat(reader.call("create_agent", Map.of("name", "Legal")).error().code())
                .isEqualTo("INSUFFICIENT_SCOPE");
    }

    @Test
    void aCallerHasEachClaimThatItWasGivenAndNoOther() {
        backend.on("writePage").reply("{}");
        ToolTester editor = tools.catalogue("diary").withClaim("roles", "reader", "editor");
        ToolTester both = editor.withClaim("groups", "staff").as("ann");

        both.call("sign_page", Map.of("text", "x")).result();

        assertThat(both.readOnly().userScoped().toolNames()).contains("sign_page");
        assertThat(editor.toolNames()).containsExactly("write_page");
        assertThat(both.withClaim("roles", "reader").toolNames()).containsExactly("write_page");
    }

    @Test
    void listsEachCataloguesTools() {
        assertThat(tools.catalogue("notes").toolNames()).contains("save_note").doesNotContain("get_agent");
        assertThat(tools.toolNames()).contains("get_agent");
    }

    @Test
    void explainsASlip() {
        assertThatThrownBy(() -> tools.catalogue("note")).hasMessageContaining("Did you mean \"notes\"?");
        assertThatThrownBy(() -> tools.call("get_agnt").result()).hasMessageContainingAll("Unknown tool", "get_agent");
        assertThatThrownBy(() -> tools.call("get_agent", "{agentId}")).hasMessageContaining("are not JSON");
        assertThatThrownBy(() -> tools.as("two words")).hasMessageContaining("is not an id");
        assertThatThrownBy(() -> tools.catalogue("notes").as("acme", "ann").call("take_reminders"))
                .hasMessageContaining("no organisation");
    }

    private static String callerIn(HttpHeaders headers) {
        return "%s %s %s"
                .formatted(
                        headers.getFirst("X-MCP-Organization-Id"),
                        headers.getFirst("X-MCP-User-Id"),
                        headers.getFirst("X-MCP-Scope-Type"));
    }
}
