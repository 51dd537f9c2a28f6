#include "base/unicode.h"

#include "base/text.h"

/* For each combining mark, the letters that take it, each followed by what it becomes. */
static const struct {
    uint32_t mark;
    const char *pairs;
} compositions[] = {
    {0x0300, "AÀEÈIÌOÒUÙaàeèiìoòuùÜǛüǜNǸnǹЕЀИЍеѐиѝÂẦâầĂẰăằÊỀêềÔỒôồ"
             "ƠỜơờƯỪưừYỲyỳ"},
    {0x0301, "AÁEÉIÍOÓUÚYÝaáeéiíoóuúyýCĆcćLĹlĺNŃnńRŔrŕSŚsśZŹzźÜǗüǘ"
             "GǴgǵÅǺåǻÆǼæǽØǾøǿ¨΅ΑΆΕΈΗΉΙΊΟΌΥΎΩΏϊΐαάεέηήιίϋΰοόυύωώϒϓ"
             "ГЃКЌгѓкќÂẤâấĂẮăắÊẾêếÔỐôốƠỚơớƯỨưứ"},
    {0x0302, "AÂEÊIÎOÔUÛaâeêiîoôuûCĈcĉGĜgĝHĤhĥJĴjĵSŜsŝWŴwŵYŶyŷẠẬạậ"
             "ẸỆẹệỌỘọộ"},
    {0x0303, "AÃNÑOÕaãnñoõIĨiĩUŨuũÂẪâẫĂẴăẵEẼeẽÊỄêễÔỖôỗƠỠơỡƯỮưữYỸyỹ"},
    {0x0304, "AĀaāEĒeēIĪiīOŌoōUŪuūÜǕüǖÄǞäǟȦǠȧǡÆǢæǣǪǬǫǭÖȪöȫÕȬõȭȮȰȯȱ"
             "YȲyȳИӢиӣУӮуӯ"},
    {0x0306, "AĂaăEĔeĕGĞgğIĬiĭOŎoŏUŬuŭУЎИЙийуўЖӁжӂАӐаӑЕӖеӗẠẶạặ"},
    {0x0307, "CĊcċEĖeėGĠgġIİZŻzżAȦaȧOȮoȯ"},
    {0x0308, "AÄEËIÏOÖUÜaäeëiïoöuüyÿYŸΙΪΥΫιϊυϋϒϔЕЁІЇеёіїАӒаӓӘӚәӛЖӜ"
             "жӝЗӞзӟИӤиӥОӦоӧӨӪөӫЭӬэӭУӰуӱЧӴчӵЫӸыӹ"},
    {0x0309, "AẢaảÂẨâẩĂẲăẳEẺeẻÊỂêểIỈiỉOỎoỏÔỔôổƠỞơởUỦuủƯỬưửYỶyỷ"},
    {0x030A, "AÅaåUŮuů"},
    {0x030B, "OŐoőUŰuűУӲуӳ"},
    {0x030C, "CČcčDĎdďEĚeěLĽlľNŇnňRŘrřSŠsšTŤtťZŽzžAǍaǎIǏiǐOǑoǒUǓuǔ"
             "ÜǙüǚGǦgǧKǨkǩƷǮʒǯjǰHȞhȟ"},
    {0x030F, "AȀaȁEȄeȅIȈiȉOȌoȍRȐrȑUȔuȕѴѶѵѷ"},
    {0x0311, "AȂaȃEȆeȇIȊiȋOȎoȏRȒrȓUȖuȗ"},
    {0x031B, "OƠoơUƯuư"},
    {0x0323, "AẠaạEẸeẹIỊiịOỌoọƠỢơợUỤuụƯỰưựYỴyỵ"},
    {0x0326, "SȘsșTȚtț"},
    {0x0327, "CÇcçGĢgģKĶkķLĻlļNŅnņRŖrŗSŞsşTŢtţEȨeȩ"},
    {0x0328, "AĄaąEĘeęIĮiįUŲuųOǪoǫ"},
    {0x3099, "かがきぎくぐけげこごさざしじすずせぜそぞただちぢつづてでとどはば"
             "ひびふぶへべほぼうゔゝゞカガキギクグケゲコゴサザシジスズセゼソゾ"
             "タダチヂツヅテデトドハバヒビフブヘベホボウヴワヷヰヸヱヹヲヺヽヾ"},
    {0x309A, "はぱひぴふぷへぺほぽハパヒピフプヘペホポ"},
};

static uint32_t composed(uint32_t letter, uint32_t mark) {
    for (size_t i = 0; i < COUNT_OF(compositions); i++) {
        for (const char *pair = compositions[i].mark == mark ? compositions[i].pairs : ""; *pair;) {
            uint32_t plain = 0;
            uint32_t marked = 0;
            pair += text_decode(pair, &plain);
            pair += text_decode(pair, &marked);
            if (plain == letter) {
                return marked;
            }
        }
    }
    return 0;
}

static size_t decode(const char *text, uint32_t *character) {
    const size_t length = text_decode(text, character);
    *character = length ? *character : UNICODE_REPLACEMENT;
    return MAX(length, 1);
}

size_t unicode_next(const char *text, uint32_t *character) {
    size_t length = decode(text, character);
    while (*character) {
        uint32_t mark = 0;
        const size_t more = decode(text + length, &mark);
        const uint32_t both = mark < compositions[0].mark ? 0 : composed(*character, mark);
        if (!both) {
            break;
        }
        *character = both;
        length += more;
    }
    return length;
}

const char *unicode_text(struct arena *arena, uint32_t character) {
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    const bool is_valid = character < UNICODE_END && (character < 0xD800 || character >= 0xE000);
    character = is_valid ? character : UNICODE_REPLACEMENT;
    const size_t more = (size_t)(character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    char *text = NEW(arena, char, more + 2);
    for (size_t i = more; i; i--, character >>= 6) {
        text[i] = (char)(0x80 | (character & 0x3F));
    }
    text[0] = (char)(leads[more] | character);
    return text;
}

uint32_t unicode_capital(uint32_t c) {
    const bool in_a_run = (c >= 'a' && c <= 'z') || (c >= 0xE0 && c <= 0xFE && c != 0xF7) ||
                          (c >= 0x3B1 && c <= 0x3CB && c != 0x3C2) || (c >= 0x430 && c <= 0x44F);
    const bool odd_in_pairs =
        (c >= 0x100 && c <= 0x137 && c != 0x131) || (c >= 0x14A && c <= 0x177);
    const bool even_in_pairs = (c >= 0x139 && c <= 0x148) || (c >= 0x179 && c <= 0x17E);
    if (in_a_run) {
        return c - 0x20;
    }
    if (c >= 0x450 && c <= 0x45F) {
        return c - 0x50;
    }
    return (c % 2 ? odd_in_pairs : even_in_pairs) ? c - 1 : c;
}
