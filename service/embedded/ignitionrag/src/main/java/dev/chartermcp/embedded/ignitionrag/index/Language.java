package dev.chartermcp.embedded.ignitionrag.index;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.fr.FrenchAnalyzer;
import org.apache.lucene.analysis.fr.FrenchLightStemFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterIterator;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.util.ElisionFilter;

/**
 * How words are reduced to search terms. Every text is read in both languages, as a query is too short to tell its
 * language and documents often mix the two.
 */
public enum Language {
    ENGLISH,
    FRENCH;

    /** {@code RATE_LIMIT_MAX} and {@code scopeType} are found whole, and by their parts. */
    private static final int IDENTIFIERS = WordDelimiterGraphFilter.PRESERVE_ORIGINAL
            | WordDelimiterGraphFilter.GENERATE_WORD_PARTS
            | WordDelimiterGraphFilter.GENERATE_NUMBER_PARTS
            | WordDelimiterGraphFilter.SPLIT_ON_CASE_CHANGE;

    private static final CharArraySet STOP_WORDS = stopWords();
    private static final Analyzer ENGLISH_WORDS = analyzer(PorterStemFilter::new);
    private static final Analyzer FRENCH_WORDS = analyzer(FrenchLightStemFilter::new);

    public List<String> terms(String text) {
        List<String> terms = new ArrayList<>();
        try (TokenStream tokens = (this == ENGLISH ? ENGLISH_WORDS : FRENCH_WORDS).tokenStream(name(), text)) {
            CharTermAttribute term = tokens.addAttribute(CharTermAttribute.class);
            tokens.reset();
            while (tokens.incrementToken()) {
                terms.add(term.toString());
            }
            tokens.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return terms;
    }

    private static Analyzer analyzer(UnaryOperator<TokenStream> stemmer) {
        return new Analyzer() {
            @Override
            protected TokenStreamComponents createComponents(String field) {
                Tokenizer source = new StandardTokenizer();
                TokenStream words =
                        new EnglishPossessiveFilter(new ElisionFilter(source, FrenchAnalyzer.DEFAULT_ARTICLES));
                words = new WordDelimiterGraphFilter(
                        words, false, WordDelimiterIterator.DEFAULT_WORD_DELIM_TABLE, IDENTIFIERS, null);
                // Accents go before stemming, so that a word typed without them has the same stem.
                words = new ASCIIFoldingFilter(new StopFilter(new LowerCaseFilter(words), STOP_WORDS));
                return new TokenStreamComponents(source, stemmer.apply(words));
            }
        };
    }

    private static CharArraySet stopWords() {
        try (InputStream english = SnowballFilter.class.getResourceAsStream("english_stop.txt")) {
            CharArraySet words = new CharArraySet(WordlistLoader.getSnowballWordSet(english), false);
            words.addAll(FrenchAnalyzer.getDefaultStopSet());
            return words;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
