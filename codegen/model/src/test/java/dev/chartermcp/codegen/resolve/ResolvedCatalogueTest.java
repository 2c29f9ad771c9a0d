package dev.chartermcp.codegen.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Features;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Pointer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResolvedCatalogueTest {
    @TempDir
    Path contracts;

    @Test
    void theServerReadsWhatWasDeclaredAndTheDefaultsOfTheRest() {
        Workspace members = new Workspace(contracts).add("members.txt").edit("members/catalogue.yaml", "modes:", """
                tenancy: user
                modeSetting: EDITION
                backend:
                  identityHeaders: {userId: X-Who}
                  errors: {message: [/fault/text], failures: [{pointer: /ok, value: 0}]}
                  keys: {prefix: m_, operation: checkKey, field: key}
                modes:""");
        Catalogue read = asTheServerReads(members);
        BackendContract backend = read.backend();
        assertThat(read.hasOrganizations()).isFalse();
        assertThat(read.modeSetting()).isEqualTo("EDITION");
        assertThat(backend.identityHeaders()).isEqualTo(new BackendContract.IdentityHeaders(null, "X-Who", null));
        assertThat(backend.errors().message()).containsExactly(Pointer.of("/fault/text"));
        assertThat(backend.errors().failures())
                .extracting(failure -> failure.value().toString())
                .containsExactly("0");
        assertThat(backend.errors().code()).containsExactly(Pointer.of("/code"), Pointer.of("/details/code"));
        assertThat(backend.keys().field()).isEqualTo("key");
        assertThat(backend.keys().reply().userId()).isEqualTo(Pointer.of("/userId"));
        assertThat(backend.operations()).extracting(Operation::id).containsExactly("checkKey", "getMember");
    }

    @Test
    void featuresAreInsideIt() {
        Workspace library = Workspace.library(contracts).write("library/resources/book.json", """
                {"name": "book", "title": "Book", "description": "A book.", "uri": "library://books/{bookId}", "tool": "get_book"}""");
        assertThat(asTheServerReads(library).features().resources())
                .extracting(Features.Resource::tool)
                .containsExactly("get_book");
    }

    private static Catalogue asTheServerReads(Workspace workspace) {
        return Json.MAPPER.readValue(
                JsonText.of(ResolvedCatalogue.of(workspace.load().get(0))), Catalogue.class);
    }
}
