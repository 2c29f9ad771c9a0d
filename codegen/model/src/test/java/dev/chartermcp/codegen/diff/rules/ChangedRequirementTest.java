package dev.chartermcp.codegen.diff.rules;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.diff.ContractDiff;
import dev.chartermcp.codegen.diff.change.Change;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.resolve.ResolvedCatalogue;
import dev.chartermcp.spi.contract.Requirement;
import dev.chartermcp.spi.contract.Tool;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangedRequirementTest {
    private static final List<String> VALUES = List.of("a", "b", "c");

    @TempDir
    Path before;

    @TempDir
    Path after;

    @ParameterizedTest(name = "{0} and {1} to {2} and {3}")
    @CsvSource(delimiter = '|', textBlock = """
                               |                       | {roles: admin}      |                        | tightened
            {roles: admin}     |                       |                     |                        | loosened
                               | {"roles": ["a", "b"]} |                     | {"roles": "a"}         | tightened
                               | {"roles": "a"}        |                     | {"roles": ["a", "b"]}  | loosened
            {roles: a}         | {"groups": "g"}       | {roles: a}          |                        | loosened
                               | {"roles": "a"}        |                     | {"groups": "a"}        | tightened loosened
            {roles: [a, b]}    |                       |                     | {"roles": ["b", "a"]}  |
            {roles: [a, b]}    | {"roles": "a"}        | {roles: a}          |                        |
            """)
    void eitherWayIsBreakingWhereverTheRuleIsWritten(
            String oldToolset, String oldTool, String toolset, String tool, String expected) {
        List<Change> changes = ContractDiff.between(
                loans(before, oldToolset, oldTool).catalogues(),
                loans(after, toolset, tool).catalogues());

        assertThat(changes)
                .allMatch(change -> change.breaking() && change.subject().equals("loans tool pass_on"));
        assertThat(changes.stream()
                        .map(change -> change.message().split("[ ,]", -1)[3])
                        .collect(Collectors.joining(" ")))
                .isEqualTo(requireNonNullElse(expected, ""));
    }

    @Test
    void theServerIsGivenBothRules() {
        Tool tool = ResolvedCatalogue.of(loans(
                                before,
                                "{realm_access.roles: [a, 7], staff: true}",
                                "{\"https://a.example/g\": \"cn=x,ou=y\"}")
                        .catalogues()
                        .get(0))
                .tools()
                .get(0);

        assertThat(tool.requires())
                .containsExactly(
                        new Requirement("realm_access.roles", List.of("a", "7")),
                        new Requirement("staff", List.of("true")),
                        new Requirement("https://a.example/g", List.of("cn=x,ou=y")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                               | meta-schema
            admin                            | meta-schema
            [admin]                          | meta-schema
            null                             | meta-schema
            {roles: []}                      | meta-schema
            {roles: null}                    | meta-schema
            {roles: ""}                      | meta-schema
            {realm_access: {roles: admin}}   | meta-schema
            {roles: "admin, ops"}            | one value or several
            {roles: [" admin"]}              | starts or ends with a space
            {$.roles: admin}                 | not the name of a claim
            {claim: roles, anyOf: [admin]}   | Give the claim's name as the key
            """)
    void lintRefusesARuleThatWouldNotDoWhatItSeemsTo(String rule, String words) {
        write(before, rule, null);

        assertThat(Lint.of(before).report()).contains(words);
    }

    @Test
    void oneRuleImpliesAnotherExactlyIfNoCallerMeetsOnlyTheFirst() {
        var random = new Random(19);
        Set<Set<String>> held = Sets.powerSet(Set.copyOf(VALUES));
        for (int round = 0; round < 2_000; round++) {
            List<Requirement> first = randomRule(random);
            List<Requirement> second = randomRule(random);
            boolean nobody = held.stream()
                    .flatMap(roles -> held.stream().map(groups -> Map.of("roles", roles, "groups", groups)))
                    .noneMatch(claims -> first.stream().allMatch(one -> one.isMetBy(claims))
                            && !second.stream().allMatch(one -> one.isMetBy(claims)));

            assertThat(ChangedRequirement.implies(first, second))
                    .as("%s, %s", first, second)
                    .isEqualTo(nobody);
        }
    }

    private static List<Requirement> randomRule(Random random) {
        return Stream.generate(() -> new Requirement(
                        random.nextBoolean() ? "roles" : "groups",
                        random.ints(1 + random.nextInt(3), 0, VALUES.size())
                                .mapToObj(VALUES::get)
                                .toList()))
                .limit(random.nextInt(4))
                .toList();
    }

    private static Lint loans(Path root, String ofToolset, String ofTool) {
        write(root, ofToolset, ofTool);
        Lint lint = Lint.of(root);
        assertThat(lint.diagnostics()).isEmpty();
        return lint;
    }

    private static void write(Path root, String ofToolset, String ofTool) {
        Workspace loans = new Workspace(root).add("loans.txt");
        if (ofToolset != null) {
            loans.edit("loans/catalogue.yaml", "The loans}", "The loans, requires: " + ofToolset + "}");
        }
        if (ofTool != null) {
            loans.edit("loans/tools/pass_on.json", "\"toolset\"", "\"requires\": " + ofTool + ", \"toolset\"");
        }
    }
}
