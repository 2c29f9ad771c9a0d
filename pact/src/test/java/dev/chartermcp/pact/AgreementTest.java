package dev.chartermcp.pact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.pact.model.PactInteraction.Heading;
import dev.chartermcp.pact.source.Coverage;
import dev.chartermcp.pact.source.PactSource;
import dev.chartermcp.pact.source.Preamble;
import dev.chartermcp.pact.source.StateDocs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** Holds hand-written interactions to the OpenAPI, and the built-in pacts to the server's code and to their docs. */
class AgreementTest {
    static final List<Named<PactSource>> SOURCES = Pacts.ALL.stream()
            .map(source -> Named.of(source.catalogue().name(), source))
            .toList();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            operation: getAgent, reply: {id: a, title: b}                         | name is required
            operation: getAgent, reply: {id: a, name: b, x: 1}                    | x is not a known field
            operation: getAgent, status: 418                                      | 418 is not declared
            operation: getAgent, events: [{data: 1}]                              | stream is not declared
            operation: getAgent, query: {full: true}                              | query full is not declared
            operation: searchCollection                                           | query q is missing
            operation: createAgent, body: {name: 7}                               | name must be
            operation: getAgnt                                                    | Did you mean "getAgent"
            operation: getAgent, replies: {}                                      | replies is not a known field
            operation: getAgent, status: gone                                     | status is missing or has the wrong type
            given: an agent                                                       | needs a name and an operation
            operation: getAgent, reply: {id: a, name: b}                          | takes $agentId from a state, but names none
            operation: getAgent, given: a collection, reply: {id: a, name: b}     | does not give $agentId
            operation: getAgent, given: an agent, reply: {id: $nobody, name: b}   | $nobody is not among the values
            operation: getHealth, reply: {}, exact: [up]                          | exact names up
            operation: getHealth, reply: {}, feature: luck                        | no feature "luck"
            operation: getHealth, reply: {}, calls: [{before: [nothing]}]         | no interaction "nothing"
            """)
    void aMistakeIsFoundWithItsPlace(String fields, String problem, @TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("mine.yml"), "\uFEFF# Mine\r\n- {name: mine, " + fields + "}\r\n");

        assertThatThrownBy(() -> PactSource.of(
                        Pacts.IGNITIONRAG.contract(), List.of(Pacts.WRITTEN.resolve("ignitionrag"), folder)))
                .hasMessageContaining(problem)
                .hasMessageContaining("mine.yml:2:");
    }

    @Test
    void anOperationThatOnlyAHandlerCallsNeedsAnInteraction() {
        PactSource examplesAlone = PactSource.of(Pacts.IGNITIONRAG.contract(), List.of());

        assertThat(String.join(
                        "\n",
                        Coverage.withoutInteraction(examplesAlone, getClass().getClassLoader())))
                .contains("calls streamChat", "calls updateSkill", "The server calls validateKey")
                .doesNotContain("calls getAgent,");
    }

    @Test
    void anInteractionNeedsACallUnlessItIsTheHealthCheck(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("mine.yaml"), """
                - {name: up, operation: getHealth, reply: {}}
                - {name: agents, operation: listAgents, reply: []}
                """);

        assertThat(Coverage.uncalled(PactSource.of(Pacts.IGNITIONRAG.contract(), List.of(folder))))
                .singleElement()
                .asString()
                .contains("\"agents\"");
    }

    @ParameterizedTest
    @FieldSource("SOURCES")
    void everyStateAndFeatureIsDescribedAndUsed(PactSource source) {
        Preamble preamble = source.preamble();
        List<Heading> headings = source.headings();

        assertThat(headings.stream().map(Heading::given).filter(Objects::nonNull))
                .hasSameElementsAs(preamble.states().keySet());
        assertThat(headings.stream().map(Heading::feature).filter(Objects::nonNull))
                .hasSameElementsAs(preamble.features().keySet());
        for (Heading heading : headings) {
            List<String> given = new ArrayList<>();
            if (heading.given() != null) {
                given.addAll(preamble.everyStateGives());
                given.addAll(preamble.states().get(heading.given()).gives());
            }
            assertThat(heading.needs()).as(heading.name()).isSubsetOf(given);
        }
    }

    @ParameterizedTest
    @FieldSource("SOURCES")
    void theStateDocsAreCurrent(PactSource source) throws IOException {
        Path page = Path.of("../docs/reference", source.catalogue().name() + "-provider-states.md");
        if (Boolean.getBoolean("charter.update")) {
            Files.createDirectories(page.getParent());
            Files.writeString(page, new StateDocs(source).page());
        }

        assertThat(page)
                .as("run this test with -Dcharter.update=true")
                .content(UTF_8)
                .isEqualTo(new StateDocs(source).page());
    }
}
