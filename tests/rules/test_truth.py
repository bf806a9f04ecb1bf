import pytest

from mmsum.rules.check import check_phrase, check_title
from mmsum.rules.source import read_source


def codes(description, phrase):
    return {fault.code for fault in check_phrase(read_source("", description), phrase).faults}


@pytest.mark.parametrize(
    ("description", "phrase", "code"),
    [
        ("陈化三十多年的陈皮", "陈化三十年", "invented_number"),
        ("一箱4.5斤", "一箱5斤", "invented_number"),
        ("每份不足2斤", "每份2斤", "changed_bound"),
        ("鸡养足180天，蛋是7天内的", "养足7天", "misplaced_number"),
        ("山西的梨，广东人爱吃", "山东梨", "invented_place"),
        ("棉布围裙，纯手工", "纯棉围裙", "invented_claim"),
        ("是否有机：否；品名：生姜", "有机生姜", "invented_claim"),
        ("有人问是不是野生的？不是，是塘里养的甲鱼", "野生甲鱼", "invented_claim"),
        ("菜地施农家肥", "施有机肥", "invented_claim"),
        ("山上种的，很甜，水多", "高山菠萝", "invented_noun"),
        ("南瓜吃着像板栗", "粉糯板栗", "only_likened"),
        ("仿皮双肩包，防水", "皮双肩包", "only_likened"),
        ("别家的颜色惨白，我们的银耳金黄", "惨白银耳", "about_other"),
        ("个小发青的都不发，橙子很甜", "发青橙子", "about_other"),
        ("不添加香精、防腐剂", "含防腐剂", "lost_negation"),
        ("粉条久煮不烂", "久煮烂", "lost_negation"),
        ("问：打蜡吗？答：不打。苹果很脆", "打蜡苹果", "lost_negation"),
        ("没有经过高温处理和浓缩的蜂蜜", "浓缩蜂蜜", "lost_negation"),
        ("孕妇不宜食用", "孕妇宜食用", "lost_negation"),
        ("脆嫩化渣", "不脆", "invented_negation"),
        ("红薯干不加糖", "不含糖", "invented_negation"),
        ("柚子皮厚，肉薄", "皮薄肉厚", "unsupported"),
        ("帆布包，很结实", "防水结实", "unsupported"),
        ("银鱼不用去头去刺，细嫩鲜美", "去头去刺", "lost_negation"),
        ("烤鸡胚解冻后送进烤箱，务必烤熟", "解冻即食", "unsupported"),
        ("无花果皮薄，可以一起吃", "皮薄好剥", "unsupported"),
        ("榨菜脆生生，不是死咸", "不咸", "invented_negation"),
        ("勐腊雨林里种的，很甜", "勐腊雨林李", "unsupported"),
        ("塘里水草多，螃蟹肉紧", "肉紧多汁", "unsupported"),
        ("这批橙子不保证个个无籽，很甜", "个个无籽", "about_other"),
        ("与北方豆干的紧实耐嚼不同，我们的很嫩", "紧实耐嚼", "about_other"),
        ("对比：圈养羊脂厚，本品脂少", "圈养羊", "about_other"),
        ("外头那种米酒很冲，我们的绵软", "米酒很冲", "about_other"),
    ],
)
def test_a_false_phrase_is_faulted_with_its_reason(description, phrase, code):
    assert code in codes(description, phrase)


@pytest.mark.parametrize(
    ("description", "phrase"),
    [
        ("甜得很，水也多", "清甜多汁"),
        ("与普通橙子不同，皮薄多汁，我们现摘现发", "皮薄多汁"),
        ("沃柑市面少见，皮薄多汁，自家果园现摘", "皮薄多汁"),
        ("红薯，是那种软糯香甜的，自家种的", "软糯香甜"),
        ("梨很甜，咬一口水顺着手淌", "清甜多汁"),
        ("我们在琼海把鲜椰子里的水取出来", "琼海鲜椰水"),
        ("皮薄得很，一撕就开", "皮薄好剥"),
        ("不添加香精、防腐剂", "无香精"),
        ("不添加香精、防腐剂", "不加防腐剂"),
        ("不加糖、口感清爽", "口感清爽"),
        ("问：打蜡吗？答：不打", "不打蜡"),
        ("萝卜干脆得很", "脆得很"),
        ("一点渣都没有", "无渣"),
        ("没什么膻味", "膻味轻"),
        ("单果约200克，糖度16度以上", "糖度16度"),
        ("净重2.5kg", "净重2.5公斤"),
        ("晒了2年", "晒足两年"),
        ("蒸一回晒一回，来回九次", "九蒸九晒"),
        ("南瓜吃着像板栗", "板栗口感"),
        ("仿皮双肩包，防水", "防水双肩包"),
        ("青田高山上的东魁杨梅", "高山东魁杨梅"),
        ("去年冬天腌的腊肉", "冬天腌制"),
        ("恩施的洋芋", "恩施土豆"),
    ],
)
def test_faithful_rewording_passes(description, phrase):
    assert codes(description, phrase) == set()


@pytest.mark.parametrize("description", ["有机大米没有农药", "有机大米还没开始收"])
def test_a_certificate_that_the_merchant_claims_is_flagged(description):
    report = check_title(read_source("", description), "有机大米")
    assert report.faults == ()
    assert [(flag.code, flag.text) for flag in report.flags] == [("certificate", "有机")]


def test_the_photo_supplies_a_noun_and_nothing_else():
    source = read_source("", "徐闻地里种的，很甜")
    report = check_title(source, "徐闻菠萝", photo_noun="菠萝")
    assert report.faults == ()
    assert [(flag.code, flag.text) for flag in report.flags] == [("photo_noun", "菠萝")]
    assert check_title(source, "徐闻菠萝").faults
    assert check_title(source, "海南菠萝", photo_noun="菠萝").faults
    assert check_title(read_source("", "徐闻菠萝"), "徐闻菠萝", photo_noun="菠萝").flags == ()
