package dev.chartermcp.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.test.web.reactive.server.WebTestClient;

@CharterTest
class ScriptedBackendTest {
    private static final Map<String, String> AGENT = Map.of("id", "a", "name", "Legal");

    @Autowired
    ToolTester tools;

    @Autowired
    ScriptedBackend backend;

    ExtensionContext thisTest;

    @RegisterExtension
    final BeforeEachCallback noteThisTest = test -> thisTest = test;

    @RepeatedTest(2)
    void recordsTheRequestsOfThisTestAlone() {
        assertThatThrownBy(() -> tools.call("create_agent", Map.of("name", "Early")))
                .isInstanceOf(AssertionError.class);
        backend.on("createAgent").reply(201, AGENT);

        tools.call("create_agent", Map.of("name", "Légal")).matches(AGENT);

        assertThat(backend.requests("createAgent")).hasSize(2).last().satisfies(request -> {
            assertThat(request.method() + " " + request.path()).isEqualTo("POST /api/agents");
            assertThat(request.body().path("name").asString()).isEqualTo("Légal");
            assertThat(request.headers().getFirst("Authorization")).isEqualTo("Bearer " + ScriptedBackend.CREDENTIAL);
        });
        assertThatThrownBy(() -> backend.request("createAgent")).hasMessageContaining("[createAgent, createAgent]");
    }

    @Test
    void repliesInOrderAndRepeatsTheLast() {
        backend.on("getAgent").reply(404, Map.of("error", "Not yet")).reply(AGENT);
        var arguments = Map.of("agentId", "a/b");

        assertThat(tools.call("get_agent", arguments).error().message()).isEqualTo("Not yet");
        tools.call("get_agent", arguments).matches(AGENT);
        tools.call("get_agent", arguments).matches(AGENT);

        assertThat(backend.requests()).map(ReceivedRequest::path).containsOnly("/api/agents/a%2Fb");
    }

    @Test
    void sendsHeadersAndDecodesTheQuery() {
        backend.on("notes", "getHealth").reply(204).withHeader("ETag", "\"7\"");

        direct("notes")
                .get()
                .uri("/health?tag={one}&tag=c", "a&b")
                .header(OperationLabels.HEADER, "notes%2FgetHealth")
                .exchange()
                .expectStatus()
                .isNoContent()
                .expectHeader()
                .valueEquals("ETag", "\"7\"");

        assertThat(backend.request("getHealth").query().get("tag")).containsExactly("a&b", "c");
        assertThat(backend.request("getHealth").body().isMissingNode()).isTrue();
    }

    @Test
    void anUnscriptedRequestFailsTheCall() {
        assertThatThrownBy(() -> tools.call("get_agent", Map.of("agentId", "a")))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("GET /api/agents/a", "backend.on(\"getAgent\")");
    }

    @Test
    void oneThatNoCallSawFailsTheTestAtItsEnd() {
        direct("desk").get().uri("/nowhere").exchange().expectStatus().isBadRequest();

        assertThatThrownBy(() -> new ScriptedBackendExtension().afterEach(thisTest))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("GET /nowhere, which is none of its operations");
    }

    @Test
    void explainsASlip() {
        assertThatThrownBy(() -> backend.on("get_agent")).hasMessageContaining("Did you mean \"getAgent\"?");
        assertThatThrownBy(() -> backend.requests("getAgnt")).hasMessageContaining("Did you mean \"getAgent\"?");
        assertThatThrownBy(() -> backend.on("getHealth")).hasMessageContaining("[desk, notes]");
        assertThatThrownBy(() -> backend.on("note", "getHealth")).hasMessageContaining("Did you mean \"notes\"?");
        assertThatThrownBy(() -> backend.on("getAgent").withHeader("ETag", "1")).hasMessageContaining("reply");
    }

    private WebTestClient direct(String catalogue) {
        return WebTestClient.bindToServer().baseUrl(backend.urlOf(catalogue)).build();
    }
}
