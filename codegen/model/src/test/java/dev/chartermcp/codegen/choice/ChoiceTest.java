package dev.chartermcp.codegen.choice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.description.Description;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.scaffold.Import;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChoiceTest {
    private static final String API = """
        openapi: 3.0.3
        info: {title: Shop, version: "1"}
        security: [{login: []}]
        components:
          securitySchemes:
            login: {type: http, scheme: bearer}
            admin: {type: apiKey, in: header, name: X-Admin}
        paths:
          /pets:
            get:
              operationId: pets/list
              tags: [Pet Store, public]
              parameters: [{name: token, in: query, schema: {type: string}}]
              responses: {200: {description: OK, content: {application/json: {schema: {title: Pet, type: object, properties: {name: {type: string}}}}}}}
          /pets/{id}:
            get: {operationId: getPet, tags: [Pet Store], responses: {204: {description: OK}}}
            delete:
              operationId: deletePet
              tags: [Pet Store]
              security: [{admin: []}]
              servers: [{url: "http://127.0.0.1:9/admin"}]
              responses: {204: {description: OK}}
          /a:
            get: {operationId: readTheVeryLongNameThatIsCutAtFortyLettersA, tags: [long], responses: {204: {description: OK}}}
          /b:
            get: {operationId: readTheVeryLongNameThatIsCutAtFortyLettersB, tags: [long], responses: {204: {description: OK}}}
          /broken:
            get:
              operationId: getBroken
              tags: [public]
              responses: {200: {description: OK, content: {application/json: {schema: {$ref: "#/nowhere"}}}}}
        """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        get_pet               | get_pet
        getPet                | get_pet
        pets/*                | pets_list
        *PET                  | delete_pet get_pet
        ge?_pet               | get_pet
        tag:public            | pets_list
        tag:pet store         | delete_pet get_pet pets_list
        GET /pets             | pets_list
        get /pets/{id}        | get_pet
        GET /pets/:id         | get_pet
        GET /pets/**          | get_pet pets_list
        DELETE /*             | delete_pet
        DELETE *              | delete_pet
        * /pets/*             | delete_pet get_pet
        /pets*                | delete_pet get_pet pets_list
        """)
    void aPatternChoosesTheSameInADescriptionAndInItsCatalogue(String pattern, String tools) throws IOException {
        Choice choice = including(pattern);
        assertThat(catalogue(choice).tools()).extracting(ToolContract::name).containsExactly(tools.split(" "));

        CatalogueContract whole = catalogue(Choice.ALL);
        Predicate<Candidate> chosen = choice.among(
                whole.tools().stream().map(tool -> Candidate.of(whole, tool)).toList());
        assertThat(whole.tools())
                .filteredOn(tool -> chosen.test(Candidate.of(whole, tool)))
                .extracting(ToolContract::name)
                .containsExactly(tools.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        get_pat          | Did you mean "get_pet"?
        tag:pubic        | Did you mean "tag:public"?
        public           | Did you mean "tag:public"?
        GET /pet         | Did you mean "GET /pets"?
        getPet,deletePet | with no commas
        """)
    void aPatternThatMatchesNothingIsNamed(String pattern, String advice) {
        for (Choice choice :
                List.of(new Choice(List.of("*", pattern), List.of()), new Choice(List.of(), List.of(pattern)))) {
            assertThatThrownBy(() -> draft(choice))
                    .isInstanceOf(MisuseException.class)
                    .hasMessageContainingAll('"' + pattern + '"', advice);
        }
    }

    @Test
    void excludingWinsAndMustLeaveSomething() throws IOException {
        assertThat(catalogue(new Choice(List.of("tag:Pet Store"), List.of("DELETE /*")))
                        .tools())
                .extracting(ToolContract::name)
                .containsExactly("get_pet", "pets_list");
        assertThatThrownBy(() -> draft(new Choice(List.of("getPet"), List.of("get_*"))))
                .hasMessageContaining("leave no operation");
    }

    @Test
    void onlyWhatIsInUseIsWrittenOrMentioned() throws IOException {
        Import one = draft(including("pets/list"));
        CatalogueContract catalogue = one.result().catalogues().get(0);

        assertThat(Choice.in(catalogue.source())).isEqualTo(including("pets/list"));
        assertThat(catalogue.operationIds()).containsExactly("petsList");
        assertThat(catalogue.toolsetNames()).containsExactly("pet_store");
        assertThat(catalogue.source().get("backend").value().toString())
                .contains("login")
                .doesNotContain("admin");
        assertThat(one.skipped()).isEmpty();
        assertThat(one.notes()).noneMatch(note -> note.contains("{id}"));

        assertThat(catalogue(including("getPet")).shapes()).isEmpty();
        assertThat(draft(including("getPet")).notes()).anyMatch(note -> note.contains("{id} is not declared"));
        assertThat(draft(including("tag:public")).skipped()).containsOnlyKeys("GET /broken");
    }

    @Test
    void namesAndCredentialsDoNotDependOnWhatElseIsChosen() throws IOException {
        CatalogueContract whole = catalogue(Choice.ALL);
        for (String pattern : List.of("GET /b", "GET /pets", "DELETE /*")) {
            ToolContract alone = catalogue(including(pattern)).tools().get(0);
            assertThat(alone.source().value())
                    .isEqualTo(whole.tool(alone.name()).orElseThrow().source().value());
        }
        assertThat(catalogue(including("DELETE /*")).manifest().backend().credentials())
                .isEqualTo(whole.manifest().backend().credentials());
    }

    private static Choice including(String pattern) {
        return new Choice(List.of(pattern), List.of());
    }

    private CatalogueContract catalogue(Choice choice) throws IOException {
        Lint lint = draft(choice).result();
        assertThat(lint.diagnostics()).isEmpty();
        return lint.catalogues().get(0);
    }

    private Import draft(Choice choice) throws IOException {
        new Workspace(folder).write("api.yaml", API);
        return Import.draft(
                Description.read(folder + "/api.yaml"), choice, folder.resolve("drafts/shop"), Progress.NONE);
    }
}
