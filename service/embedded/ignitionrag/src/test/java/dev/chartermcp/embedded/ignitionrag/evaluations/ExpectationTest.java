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
            cat          | Choose a category.     | false
            --lock       | The door is locked.    | false
            --lock       | Turn the lock.         | false
            --lock       | Pass --lock-all.       | false
            --lock       | Pass `--lock` to it.   | true
            C++          | It is written in C.    | false
            C            | It is written in C#.   | false
            C++          | It is written in C++.  | true
            .env         | Set the env variable.  | false
            RATE_LIMIT   | Set RATE_LIMIT_MAX.    | false
            30           | It weighs 30.5 kg.     | false
            30           | It costs 30,000 euros. | false
            30000        | Il coûte 30 000 euros. | true
            3.5          | Il pèse 3,5 kg.        | true
            5            | It works at -5 °C.     | false
            20           | It takes 10-20 days.   | true
            30%          | It costs 30 euros.     | false
            106          | It lasts 10⁶ turns.    | false
            10^6         | It lasts 10⁶ turns.    | true
            $50          | It is ~~$50~~ $30.     | false
            3 months     | It is three months.    | true
            """)
    void aKeywordIsFoundAsPeopleWouldFindIt(String keyword, String passage, boolean found) {
        assertThat(right(new EvaluatedQuestion().expectedKeywords(List.of(keyword)), passage))
                .isEqualTo(found);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            It is 30 days.                | Refunds are made within 30 days, it is said. | true
            The notice period is 3 months | The notice period is 6 months.               | false
            30 days                       | Refunds take 14 days. The fee is 30 euros.   | false
            30 days                       | It takes 14 days or 30 euros.                | false
            30 days                       | Days are counted. The fee is 30 euros.       | false
            30 days                       | It takes 30 calendar days.                   | true
            30 days                       | There is a 30-day limit.                     | true
            30 days                       | item: Tea; days: 30                          | true
            $30                           | It costs $14 for 30 days.                    | false
            Room 30                       | Room 14 has 30 chairs.                       | false
            The notice is three months    | The notice is six months.                    | false
            It is in the cellar.          | It is in the attic.                          | false
            """)
    void anExpectedAnswerNeedsMostOfItsWordsAndAllItsNumbers(String answer, String passage, boolean found) {
        assertThat(right(new EvaluatedQuestion().expectedAnswer(answer), passage))
                .isEqualTo(found);
    }

    @Test
    void aNamedSourceMustBeThePassagesOwn() {
        var question = new EvaluatedQuestion().expectedSource("refund.md");
        Passage passage = new Passage().source("refund.md").content("14 days");

        assertThat(Expectation.of(question).orElseThrow())
                .accepts(passage)
                .rejects(new Passage().source("fees.md").content("14 days"));
        assertThat(Expectation.of(question.expectedAnswer("30 days")).orElseThrow())
                .rejects(passage);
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
