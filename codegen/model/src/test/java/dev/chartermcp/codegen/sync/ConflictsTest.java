package dev.chartermcp.codegen.sync;

import static dev.chartermcp.codegen.sync.Shop.API;
import static dev.chartermcp.codegen.sync.Shop.MANIFEST;
import static dev.chartermcp.codegen.sync.Shop.OPENAPI;
import static dev.chartermcp.codegen.sync.Shop.shape;
import static dev.chartermcp.codegen.sync.Shop.tool;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.base.MergeBase;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.model.ToolContract;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConflictsTest {
    @TempDir
    Path root;

    private Shop shop;

    @BeforeEach
    void importTheShop() throws IOException {
        shop = new Shop(root);
    }

    @Test
    void aDisagreementIsReportedWithItsPlaceAndEitherSideMayWin() throws IOException {
        shop.files
                .edit(tool("list_pets"), "\"maximum\": 100", "\"maximum\": 20")
                .edit(OPENAPI, "maximum: 100", "maximum: 20");
        shop.upstream("maximum: 100", "maximum: 50").upstream("Read a pet", "Fetch a pet");
        List<String> lines = shop.files.text(tool("list_pets")).lines().toList();
        String place = root.resolve(tool("list_pets")) + ":"
                + (Iterables.indexOf(lines, line -> line.contains("maximum")) + 1) + ":9";

        assertThat(shop.refused(1))
                .contains(
                        place + ": conflict: \"maximum\" was 100. You have 20, and the description now gives 50.",
                        "--keep " + place,
                        "2 conflicts.");
        assertThat(shop.refused(1, "--keep", place)).contains("1 conflict.");
        shop.merged("--keep", place, "--take", shop.folder().toString());

        assertThat(shop.files.text(tool("list_pets"))).contains("\"maximum\": 20");
        assertThat(shop.files.text(OPENAPI)).contains("maximum: 50", "Fetch a pet");
    }

    @Test
    void anEditedToolWhoseOperationHasGoneCanBeKept() throws IOException {
        shop.set(tool("get_order"), "/description", "Mine.");
        String withOrders = shop.files.text(API);
        assertThat(shop.removeOrders().refused(1))
                .contains("get_order.json:", "GET /orders is no longer in the description");

        shop.merged("--keep=tools/get_order.json");
        assertThat(shop.files.tool("get_order").description()).isEqualTo("Mine.");

        shop.files.write(API, withOrders);
        shop.merged();
        shop.upstream("total:", "sum:").merged();
        assertThat(shop.files.text(shape("Order"))).contains("sum");
        assertThat(shop.names("tools")).hasSize(4);
    }

    @Test
    void orDropped() throws IOException {
        shop.set(tool("get_order"), "/description", "Mine.").removeOrders().merged("--take=tools");

        assertThat(Maps.filterKeys(shop.contents(), name -> name.startsWith("shop/"))
                        .toString())
                .doesNotContain("getOrder", "Order.json", "orders");
    }

    @Test
    void aToolIsNotRemovedForAFaultInTheDescription() throws IOException {
        assertThat(shop.upstream("schemas/Order", "schemas/Nothing").refused(1))
                .contains("GET /orders can no longer be imported", "leads to nothing");
    }

    @Test
    void aSelectedOrFixedFieldThatHasGoneIsAConflict() throws IOException {
        shop.set(tool("list_pets"), "/backend/select", "[name, owner.login]")
                .set(tool("list_pets"), "/backend/fixed", "{status: new}");
        shop.upstream("login:", "logon:").upstream("name: status", "name: state");

        assertThat(shop.refused(1))
                .containsPattern("list_pets.json:\\d+:\\d+: conflict: .*login")
                .containsPattern("conflict: .*status")
                .contains("logon");

        shop.set(tool("list_pets"), "/backend/select", "[name, owner.logon]")
                .set(tool("list_pets"), "/backend/fixed", "{state: new}")
                .merged();
        assertThat(shop.files.tool("list_pets").input().properties()).containsOnlyKeys("limit");
    }

    @Test
    void aMergeWithAFindingCanBeWrittenAndMendedAfterwards() throws IOException {
        shop.set(tool("get_pet"), "/backend/select", "[age]")
                .upstream("age: {type: integer}", "years: {type: integer}");
        assertThat(shop.refused(1, "--take=tools")).contains("--despite-lint");

        assertThat(shop.sync("--despite-lint").code()).isEqualTo(1);

        assertThat(shop.files.text(shape("Pet"))).contains("years");
        assertThat(shop.set(tool("get_pet"), "/backend/select", "[years]").merged())
                .contains("is in step");
    }

    @Test
    void aNewRequiredParameterMayBeFixedBeforehand() throws IOException {
        shop.set(tool("list_pets"), "/backend/fixed", "{shop: north}");
        shop.upstream(
                        "        - {name: limit",
                        "        - {name: shop, in: query, required: true, schema: {type: string}}\n        - {name: limit")
                .merged();

        assertThat(shop.files.tool("list_pets").input().properties()).containsOnlyKeys("limit", "status");
    }

    @Test
    void aPatternThatMatchesNothingIsAConflictAtItsPlace() throws IOException {
        shop.set(MANIFEST, "/operations/exclude", "[get_order]").merged();

        assertThat(shop.upstream("getOrder", "getOrders").refused(1))
                .containsPattern("catalogue.yaml:\\d+:\\d+: conflict: The pattern \"get_order\"")
                .contains("get_orders");
    }

    @Test
    void badInputIsNamedAndWritesNothing() throws IOException {
        String api = shop.files.text(API);
        assertThat(shop.refused(2, "--keep=tools/nothing.json")).contains("is no place in");
        assertThat(shop.refused(2, "--adopt")).contains("has a merge base already");
        shop.files.write(API, "openapi: [");
        assertThat(shop.refused(2)).contains("Not valid YAML");
        shop.files.write(
                API,
                "{openapi: 3.0.3, info: {title: Other}, paths: {/x: {get: {responses: {204: {description: OK}}}}}}");
        assertThat(shop.refused(2)).contains("another API's");
        shop.files.write(API, api).edit("shop/" + MergeBase.FILE, "Read a pet", "Mine");
        assertThat(shop.refused(2)).contains("has been edited or damaged");
        shop.files.edit("shop/" + MergeBase.FILE, "\"format\":1", "\"format\":2");
        assertThat(shop.refused(2)).contains("a later version");
        shop.files.write(tool("get_pet"), "{");
        assertThat(shop.refused(2)).contains("get_pet.json:1:2");
    }

    @Test
    void aHandWrittenCatalogueIsNotDamaged(@TempDir Path other) throws IOException {
        Workspace library = Workspace.library(other);
        Path folder = other.resolve("library");
        Snapshot before = Snapshot.of(folder);
        FileUtils.copyDirectory(folder.toFile(), other.resolve(".upstream").toFile());
        String description = ".upstream/backend.openapi.yaml";
        PrintWriter out = new PrintWriter(new StringWriter());

        assertThat(new Sync(folder, other + "/" + description, Sync.Mode.ADOPT, Resolutions.NONE, List.of())
                        .run(out, Progress.NONE))
                .isTrue();
        library.edit(
                description,
                "paths:\n",
                "paths:\n  /new:\n    get: {operationId: getNew, responses: {204: {description: OK}}}\n");
        assertThat(new Sync(folder, other + "/" + description, Sync.Mode.MERGE, Resolutions.NONE, List.of())
                        .run(out, Progress.NONE))
                .isTrue();

        assertThat(library.tool("get_new").isBound()).isTrue();
        before.bytes()
                .forEach((name, bytes) -> assertThat(
                                library.text("library/" + name).lines())
                        .containsSubsequence(new String(bytes, UTF_8).lines().toList()));
    }

    @Test
    void aCatalogueWithNoBaseIsAdoptedWithItsEdits() throws IOException {
        shop.delete("shop/" + MergeBase.FILE);
        shop.delete(tool("add_pet"));
        shop.set(tool("get_pet"), "/description", "Mine.");
        Map<String, String> before = shop.contents();
        assertThat(shop.refused(1)).contains("--adopt");

        shop.merged("--adopt");
        assertThat(shop.contents()).containsAllEntriesOf(before).hasSize(before.size() + 1);

        shop.upstream("Read a pet", "Fetch a pet")
                .upstream("List pets", "List them")
                .merged();
        assertThat(shop.files.load().get(0).tools())
                .extracting(ToolContract::description)
                .containsExactly("Mine.", "List them.", "Read the order.");
    }
}
