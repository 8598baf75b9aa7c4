import pytest

from snapindex.languages.terms import count_terms, query_terms
from snapindex.model.facts import Symbol


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("sending receipts", "sendReceipt(address)"),
        ("send_receipt", "SendReceipt"),
        ("http server", "class HTTPServer:"),
        ("websocket", "new WebSocket()"),
        ("url", "allowedURLs"),
        ("sha256", "hashlib.SHA256"),
        ("404", "abort(404)"),
        ("cafe", "Le Café"),
        ("GRÖSSE", "die Größe"),
        ("файл", "«Файл» не найден"),
        ("हिन्दी", "यह हिन्दी है"),
        ("上传", "重试失败的上传任务"),
        ("猫", "我的猫很可爱"),
        ("アップロード", "失敗したｱｯﾌﾟﾛｰﾄﾞを再試行"),
        ("업로드", "실패한 업로드를 다시 시도합니다"),
        ("redis", "使用Redis缓存"),
    ],
)
def test_a_query_meets_other_spellings(query, text):
    assert query_terms(query)
    assert set(query_terms(query)) <= set(count_terms(text, []))


def test_names_weigh_more_than_text():
    counts = count_terms("def refund(order): pass", [Symbol("function", "refund", 1, 1, 1)])

    assert (counts["refund"], counts["order"]) == (3, 1)


def test_filler_and_encoded_data_give_no_terms():
    assert count_terms("the x = 1; " + "Ab3" * 40, []) == {}


def test_a_run_of_characters_is_asked_for_in_pairs():
    assert query_terms("上传任务") == ["上传", "传任", "任务"]


def test_a_path_gives_its_folders_and_name():
    assert set(query_terms("billing/taxRates.ts")) == {"bill", "tax", "rate", "taxrat", "ts"}
