package dev.chartermcp.pact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.chartermcp.boot.standalone.CharterServer;
import dev.chartermcp.boot.standalone.Logging;
import dev.chartermcp.common.Json;
import dev.chartermcp.pact.model.PactJson;
import dev.chartermcp.pact.record.CallCheck;
import dev.chartermcp.pact.record.ConsumerServer;
import dev.chartermcp.pact.record.ConsumerSetup;
import dev.chartermcp.pact.record.ConsumerTests;
import dev.chartermcp.pact.record.Recorder;
import dev.chartermcp.pact.source.Interaction;
import dev.chartermcp.server.ServerMain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Makes each built-in pact's calls on one real server, with its handlers, and writes the pacts. */
class ConsumerTest {
    private static ConsumerSetup setup;
    private static CharterServer running;
    private static ConsumerServer server;

    @BeforeAll
    static void startServer() throws IOException {
        Logging.configure("error", Logging.Target.STDOUT);
        setup = new ConsumerSetup(Pacts.ALL, tool -> true);
        running = setup.start(ServerMain.class);
        server = ConsumerServer.of(setup, running);
    }

    @AfterAll
    static void stopServer() throws IOException {
        running.close();
        setup.close();
    }

    @TestFactory
    Stream<DynamicNode> everyCallSendsWhatThePactSays() {
        return Pacts.ALL.stream()
                .map(source -> dynamicContainer(
                        source.catalogue().name(),
                        ConsumerTests.of(source, server, getClass().getClassLoader(), Path.of("target", "pacts"))
                                .map(test -> dynamicTest(
                                        test.name(),
                                        () -> assertThat(test.problems().get())
                                                .as(test.name())
                                                .isEmpty()))));
    }

    @Test
    void aServerWithHandlersRecordsWhatTheKitDoes() {
        assertThat(PactJson.of(Recorder.record(Pacts.IGNITIONRAG, server)).toString())
                .isEqualTo(PactJson.of(Pacts.recorded(Pacts.IGNITIONRAG)).toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            change a widget | "tool": "update_widget", "arguments": {"widgetId": "$widgetId", "welcomeMessage": "Go."}, "result": {} | Go.
            read an agent   | "tool": "get_agent", "arguments": {"agentId": "$agentId"}, "result": {"name": "Other"}                 | does not hold
            read an agent   | "tool": "get_agent", "arguments": {"agentId": "$agentId"}, "error": "NOT_FOUND"                        | NOT_FOUND was expected
            read an agent   | "tool": "get_agent", "arguments": {"agentId": "$agentId"}, "after": ["list skills"], "result": {}      | was not sent
            read an agent   | "tool": "list_agent_skills", "arguments": {"agentId": "$agentId"}, "result": {}                        | no interaction expects it
            read an agent   | "tool": "get_agent", "arguments": {"agentId": "$agentId"}                                              | checks nothing
            read a skill    | "tool": "update_skill", "arguments": {"skillId": "$skillId", "constraints": "Give no legal advice."}, "before": ["change a skill"], "result": {} | change a skill
            """)
    void aCallThatDiffersFromThePactFails(String interaction, String call, String named) {
        List<String> problems = new CallCheck(
                        Pacts.IGNITIONRAG, interaction, Json.MAPPER.readValue("{" + call + "}", Interaction.Call.class))
                .run(server);

        assertThat(problems).anyMatch(problem -> problem.contains(named));
    }
}
