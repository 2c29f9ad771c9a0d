package dev.chartermcp.pact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.chartermcp.common.Json;
import dev.chartermcp.pact.source.Interaction;
import dev.chartermcp.pact.source.PactSource;
import dev.chartermcp.pact.source.Preamble;
import dev.chartermcp.pact.source.StateDocs;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** Holds the pacts to the OpenAPI, to the server's code and to their docs. */
class AgreementTest {

    static final List<Named<PactSource>> SOURCES = Pacts.ALL.stream()
            .map(source -> Named.of(source.catalogue().name(), source))
            .toList();

    private static final JavaClasses SERVER = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.chartermcp.catalogues", "dev.chartermcp.server");

    @TestFactory
    Stream<DynamicNode> everyInteractionAgreesWithTheOpenApi() {
        return Pacts.forEachInteraction((source, interaction) -> Stream.of(dynamicTest(
                interaction.name(),
                () -> assertThat(Disagreements.of(source, interaction))
                        .as(interaction.name())
                        .isEmpty())));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "operation": "getAgent", "reply": {"id": "a", "title": "b"}        | name is required
            "operation": "getAgent", "reply": {"id": "a", "name": "b", "x": 1} | x is not a known field
            "operation": "getAgent", "status": 418                             | 418 is not declared
            "operation": "getAgent", "events": [{"data": 1}]                   | stream is not declared
            "operation": "getAgent", "query": {"full": true}                   | query full is not declared
            "operation": "searchCollection"                                    | query q is missing
            "operation": "createAgent", "body": {"name": 7}                    | name must be
            """)
    void aDisagreementIsFound(String fields, String problem) {
        Interaction interaction = Json.MAPPER.readValue("{" + fields + "}", Interaction.class);

        assertThat(Disagreements.of(Pacts.IGNITIONRAG, interaction)).anyMatch(found -> found.contains(problem));
    }

    @ParameterizedTest
    @FieldSource("SOURCES")
    void everyOperationThatTheServerCallsHasAPact(PactSource source) {
        Set<String> uncovered = calledOperations(source.catalogue());
        source.interactions().stream()
                .filter(one -> source.statusOf(one) < 300)
                .forEach(one -> uncovered.remove(one.operation()));

        assertThat(uncovered)
                .as("operations with no success in pact/src/main/resources/pacts (see docs/pact.md)")
                .isEmpty();
    }

    @Test
    void anOperationThatOnlyAHandlerCallsCounts() {
        assertThat(calledOperations(Pacts.IGNITIONRAG.catalogue())).contains("streamChat", "updateWorkflow");
    }

    @ParameterizedTest
    @FieldSource("SOURCES")
    void everyInteractionIsMadeByACallThatChecksSomething(PactSource source) {
        Set<String> made = new HashSet<>();
        for (Interaction interaction : source.interactions()) {
            for (Interaction.Call call : interaction.calls()) {
                assertThat(Stream.of(call.result(), call.error(), call.shows()))
                        .as(interaction.name())
                        .anyMatch(Objects::nonNull);
                made.add(interaction.name());
                made.addAll(call.before());
                made.addAll(call.after());
            }
        }
        assertThat(source.interactions().stream().map(Interaction::name)).containsExactlyInAnyOrderElementsOf(made);
    }

    @ParameterizedTest
    @FieldSource("SOURCES")
    void statesGiveTheValuesThatTheirInteractionsNeed(PactSource source) {
        Preamble preamble = source.preamble();
        assertThat(source.interactions().stream().map(Interaction::given).filter(Objects::nonNull))
                .hasSameElementsAs(preamble.states().keySet());
        assertThat(source.interactions().stream()
                        .map(Interaction::feature)
                        .filter(Objects::nonNull)
                        .collect(Collectors.toSet()))
                .isEqualTo(preamble.features().keySet());
        for (Interaction interaction : source.interactions()) {
            List<String> given = new ArrayList<>();
            if (interaction.given() != null) {
                given.addAll(preamble.everyStateGives());
                given.addAll(preamble.states().get(interaction.given()).gives());
            }
            assertThat(source.valuesNeededBy(interaction))
                    .as(interaction.name())
                    .isSubsetOf(given);
        }
    }

    @ParameterizedTest
    @FieldSource("SOURCES")
    void theStateDocsAreCurrent(PactSource source) throws IOException {
        Path page = Path.of("../docs/reference", source.catalogue().name() + "-provider-states.md");
        if (Boolean.getBoolean("charter.update")) {
            Files.createDirectories(page.getParent());
            Files.writeString(page, StateDocs.of(source));
        }
        assertThat(page)
                .as("run this test with -Dcharter.update=true")
                .content(UTF_8)
                .isEqualTo(StateDocs.of(source));
    }

    private static Set<String> calledOperations(Catalogue catalogue) {
        BackendContract backend = catalogue.backend();
        Set<String> called = new TreeSet<>();
        catalogue.tools().stream()
                .map(Tool::binding)
                .filter(Objects::nonNull)
                .forEach(binding -> called.add(binding.operationId()));
        Stream.ofNullable(backend.healthOperation()).forEach(called::add);
        Stream.ofNullable(backend.keys()).forEach(keys -> called.add(keys.operation()));
        SERVER.stream()
                .flatMap(type -> type.getCodeUnitAccessesFromSelf().stream())
                .filter(access -> access.getTargetOwner()
                        .getPackageName()
                        .equals("dev.chartermcp.api." + catalogue.name() + ".client"))
                .map(JavaAccess::getName)
                .map(method -> method.replaceFirst("AsEvents$", ""))
                .forEach(called::add);
        return called;
    }
}
