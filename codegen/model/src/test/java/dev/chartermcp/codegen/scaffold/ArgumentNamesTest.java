package dev.chartermcp.codegen.scaffold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.lint.Portability;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ArgumentNamesTest {
    @Property(tries = 500, seed = "17")
    void anyFieldsGetNamesOfTheirOwnAndPlainOnesKeepTheirs(@ForAll("fields") List<String> fields) {
        ArgumentNames names = new ArgumentNames(fields, /* overwriteIdentity= */ false);

        List<String> given =
                fields.stream().map(field -> names.of(field, "query")).toList();

        assertThat(given)
                .doesNotHaveDuplicates()
                .doesNotContain(names.ofWholeBody())
                .allMatch(Portability.ARGUMENT_NAME.asMatchPredicate());
        fields.stream()
                .filter(Portability.ARGUMENT_NAME.asMatchPredicate())
                .forEach(plain -> assertThat(given.get(fields.indexOf(plain))).isEqualTo(plain));
    }

    @Provide
    Arbitrary<List<String>> fields() {
        return Arbitraries.of(
                        "a",
                        "A",
                        "body",
                        "field",
                        "_lt",
                        "_2",
                        "_in_query",
                        "<",
                        ">",
                        "=",
                        "[]",
                        "$",
                        " ",
                        "é",
                        "名",
                        "x".repeat(31))
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(pieces -> String.join("", pieces))
                .list()
                .ofMaxSize(12);
    }
}
