package dev.chartermcp.embedded.ignitionrag.evaluations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.api.ignitionrag.model.EvaluatedQuestion;
import dev.chartermcp.api.ignitionrag.model.Passage;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpectationTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            preavis      | Le PRÉAVIS est long.   | true
            refund       | Refunds take a week.   | true
            three months | It is three   months.  | true
            東京         | 私は東京に住む         | true
            30           | It costs 300 euros.    | false
            rent         | The current year.      | false
            """)
    void aKeywordIsFoundAsPeopleWouldFindIt(String keyword, String passage, boolean found) {
        assertThat(right(new EvaluatedQuestion().expectedKeywords(List.of(keyword)), passage))
                .isEqualTo(found);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            It is 30 days.                | Refunds are made within 30 days, it is said. | true
            The notice period is 3 months | The notice period is 6 months.               | false
            It is in the cellar.          | It is in the attic.                          | false
            """)
    void anExpectedAnswerNeedsMostOfItsWordsAndAllItsNumbers(String answer, String passage, boolean found) {
        assertThat(right(new EvaluatedQuestion().expectedAnswer(answer), passage))
                .isEqualTo(found);
    }

    @Test
    void blankExpectationsMeasureNothing() {
        assertThat(Expectation.of(new EvaluatedQuestion()
                        .expectedKeywords(List.of(" ", "?"))
                        .expectedAnswer("")))
                .isEmpty();
    }

    private static boolean right(EvaluatedQuestion question, String passage) {
        return Expectation.of(question).orElseThrow().test(new Passage().content(passage));
    }
}
