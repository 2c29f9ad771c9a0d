package dev.chartermcp.codegen.sync;

import static dev.chartermcp.codegen.sync.Shop.MANIFEST;
import static dev.chartermcp.codegen.sync.Shop.shape;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeptSecretsTest {
    @TempDir
    Path root;

    private Shop shop;

    @BeforeEach
    void importTheShop() throws IOException {
        shop = new Shop(root);
    }

    @Test
    void aMarkStaysWhenTheDescriptionNoLongerSuggestsIt() throws IOException {
        assertThat(shop.upstream(", format: password", "").merged()).contains("This stays secret");
        assertThat(secretsOf("getPet")).containsExactly("pin");
    }

    @Test
    void aMarkFollowsAShapeThatIsSplit() throws IOException {
        shop.set(shape("Owner"), "/properties/phone/x-secret", "true");
        shop.upstream(
                        "    Order:\n",
                        "    Keeper: {type: object, properties: {login: {type: string}, phone: {type: string}, since: {type: string}}}\n    Order:\n")
                .upstream("schemas/Owner", "schemas/Keeper")
                .upstream("total: {type: number}", "buyer: {$ref: '#/components/schemas/Owner'}")
                .merged();

        assertThat(secretsOf("getPet")).containsExactly("phone");
        assertThat(secretsOf("getOrder")).containsExactly("phone", "pin");
    }

    @Test
    void aMarkFollowsAFieldThatMoves() throws IOException {
        shop.set(shape("Order"), "/properties/total/x-secret", "true");
        shop.upstream(
                "total: {type: number}",
                "data: {type: object, properties: {sums: {type: array, items: {type: object, properties: {total: {type: number}}}}}}");

        assertThat(shop.refused(1)).contains("Order.json:", "x-secret");
        assertThat(shop.merged("--take=shapes")).contains("\"total\" is marked x-secret here too");
        assertThat(secretsOf("getOrder")).containsExactly("total");
    }

    @Test
    void aSecretInAPartThatIsNoLongerDescribedIsWithheldByName() throws IOException {
        shop.upstream("owner: {$ref: \"#/components/schemas/Owner\"}", "owner: {type: object}")
                .merged();

        assertThat(operation("getPet").secretNames()).containsExactly("pin");
    }

    @Test
    void aSecretThatLeavesItsObjectIsMentioned() throws IOException {
        assertThat(shop.upstream("pin: {type: string, format: password}", "code: {type: string}")
                        .merged())
                .contains("The secret \"pin\" has left Owner.");
    }

    @Test
    void aMarkOutlastsItsOperationBeingLeftOutForAWhile() throws IOException {
        shop.set(shape("Order"), "/properties/total/x-secret", "true");
        assertThat(shop.set(MANIFEST, "/operations/exclude", "[getOrder]").merged())
                .contains("It stays, since you edited it.");
        shop.set(MANIFEST, "/operations", "{}").merged();

        assertThat(secretsOf("getOrder")).containsExactly("total");
    }

    private OperationContract operation(String id) {
        return shop.files.load().get(0).operation(id).orElseThrow();
    }

    private Stream<String> secretsOf(String id) {
        return operation(id).replySchemas().flatMap(Secrets::namesIn);
    }
}
