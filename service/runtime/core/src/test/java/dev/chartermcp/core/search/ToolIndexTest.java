package dev.chartermcp.core.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolIndexTest {
    private static final Catalogue DESK = Catalogue.load("desk");
    private static final ToolIndex INDEX = new ToolIndex(DESK.tools(), "full", DESK);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            listWorkflows                        | list_workflows
            which agents do we have              | list_agents
            show the agent                       | get_agent
            please could you make a new agent    | create_agent
            removing agents                      | delete_agent
            kick off the nightly workflow        | execute_workflow
            abort that execution                 | cancel_execution
            list wrokflows                       | list_workflows
            DELETE /agents/{id}                  | delete_agent
            +delete -(agent) AND name:"x*~       | delete_agent
            """)
    void findsWhatIsMeant(String query, String tool) {
        assertThat(INDEX.search(query, any -> true, 1)).map(Tool::name).containsExactly(tool);
    }

    @Test
    void wordsThatNoToolHasFindNothing() {
        assertThat(INDEX.search("the zebra of *", any -> true, 5)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            repoListBranches      | repo listing branch
            userListGPGKeys       | users lists gpg key
            get_repositories.URLs | getting repository url
            starred, closed, noted | star close note
            organisation's cafés  | organizations cafe
            statuses cancelled    | status cancel
            """)
    void formsAndNamesComeToTheSameWords(String one, String other) {
        assertThat(Words.stemsOf(one)).isEqualTo(Words.stemsOf(other));
    }

    @Provide
    Arbitrary<String> queries() {
        Arbitrary<String> word = Arbitraries.oneOf(
                Arbitraries.of(DESK.tools()).map(Tool::name),
                Arbitraries.of("un", "stop", "how", "do", "agent", "the", "ing", "'s", "/", "{", "turn", "off", "a.md"),
                Arbitraries.strings().ofMaxLength(6));
        return word.list().ofMaxSize(6).map(words -> String.join(" ", words));
    }

    @Provide
    Arbitrary<Set<String>> names() {
        return Arbitraries.of(DESK.tools()).map(Tool::name).set();
    }

    @Property(tries = 500, seed = "18")
    void hidingToolsRemovesThemAndMovesNoOther(@ForAll("queries") String query, @ForAll("names") Set<String> hidden) {
        List<String> all =
                INDEX.search(query, any -> true, 50).stream().map(Tool::name).toList();

        assertThat(INDEX.search(query, tool -> !hidden.contains(tool.name()), 50))
                .map(Tool::name)
                .isEqualTo(all.stream().filter(name -> !hidden.contains(name)).toList());
    }
}
