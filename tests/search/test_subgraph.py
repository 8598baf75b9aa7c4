from snapindex import Index


def links(repo, query):
    edges = Index(repo.path).search(query, mode="keyword", kinds="function").edges
    return sorted((edge.source.rpartition("#")[2], edge.kind, edge.target.rpartition("#")[2]) for edge in edges)


def module(name, *callees):
    imports = "".join(f"from m_{index} import {callee}\n" for index, callee in callees)
    return f"{imports}def {name}():\n    return [{', '.join(f'{callee}()' for _, callee in callees)}]\n"


def test_hits_are_joined_through_what_lies_between(make_repo):
    repo = make_repo(
        {
            "m_1.py": module("start_invoice", (2, "relay")),
            "m_2.py": "import m_3\ndef relay():\n    return m_3.finish()\n",
            "m_3.py": 'def finish():\n    """Close the invoice."""\n',
        }
    )

    assert links(repo, "invoice") == [("relay", "calls", "finish"), ("start_invoice", "calls", "relay")]


def test_the_edges_form_a_tree(make_repo):
    repo = make_repo(
        {
            "m_1.py": module("invoice_one", (2, "invoice_two"), (3, "invoice_three")),
            "m_2.py": module("invoice_two", (3, "invoice_three")),
            "m_3.py": module("invoice_three"),
        }
    )

    assert [kind for _, kind, _ in links(repo, "invoice")] == ["calls", "calls"]


def test_no_path_leads_through_a_hub(make_repo):
    files = {
        "m_1.py": module("open_invoice", (3, "log")),
        "m_2.py": module("close_invoice", (3, "log")),
        "m_3.py": module("log"),
    }
    repo = make_repo(files)
    assert len(links(repo, "invoice")) == 2

    repo.write({"users.py": "".join(module(f"user{number}", (3, "log")) for number in range(80))})

    assert links(repo, "invoice") == []
