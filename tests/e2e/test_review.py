"""`review`, `puzzles`, `analyse --svg`, and the protocol words of the analysis board."""

import csv
import json
import re
import signal
import subprocess
import unittest
from html.parser import HTMLParser
from xml.etree import ElementTree

from support import CROWNHEAD, PATIENCE, ROOT, SHARED_DATA, Session, json_lines, run
from test_pdn import BAD_GAME, GAMES, WithFiles

SHOT = """\
[Black "<script>Ann</script>"]
[White "Tom"]
[Result "0-1"]
[FEN "B:W27,31,32:B1,15,17"]

1. 15-19 {<img src=x>} 27-23 2. 19x26 31x13 0-1

"""
REASON = "allows a two-for-one shot starting 27-23"
QUICK = ("--nodes", 2000)
SVG = "{http://www.w3.org/2000/svg}"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.elements = []
        self.text = ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def values(self, attribute):
        return [each[attribute] for _, each in self.elements if attribute in each]


class Review(WithFiles):
    def setUp(self):
        super().setUp()
        (self.folder / "shot.pdn").write_text(SHOT)

    def review(self, *arguments, **options):
        return self.run_here("review", *arguments, *QUICK, **options)

    def test_annotated_pdn_is_the_default(self):
        text = self.review("-", stdin=SHOT).stdout
        (game,) = self.json_of("pdn", "convert", "-", stdin=text)
        self.assertEqual(game["moves"][0]["mark"], "??")
        self.assertIn(REASON, game["moves"][0]["comment"])
        self.assertEqual(len(game["moves"][0]["variations"]), 1)
        self.assertEqual(game["tags"]["WhiteAccuracy"], "100")

    def test_a_review_replaces_those_that_the_first_release_wrote(self):
        original = ROOT / "tests" / "review" / "released" / "original.pdn"
        twice = original.with_name("reviewed_twice.pdn")
        self.assertEqual(twice.read_text().count("the losing move"), 2)
        text = self.review(twice).stdout
        self.assertEqual(text, self.review(original).stdout)
        self.assertEqual(text, self.review("-", stdin=text).stdout)
        for words in ("the losing move", "I was in a hurry", "My first thought", "11-16!?"):
            self.assertEqual(text.count(words), 1, words)
        self.assertEqual(self.review(twice, "--to", "html").stdout.count("Crownhead:"), 0)

    def test_json(self):
        review, *others = json_lines(self.review("shot.pdn", "games.pdn", "--json").stdout)
        self.assertEqual([other["game"] for other in others], [1, 2, 3])
        self.assertEqual((review["losing_ply"], review["black"]["blunders"]), (1, 1))
        keys = ("side", "verdict", "reason", "chances", "losing")
        first = review["moves"][0]
        self.assertEqual([first[key] for key in keys], ["black", "blunder", REASON, 1, True])

    def test_the_page_stands_alone_and_keeps_text_as_text(self):
        done = self.review("shot.pdn", "shot.pdn", "-o", "page.html")
        self.assertRegex(done.stdout, r"game 1: Black \d+% \(1 blunder\).*lost by 1. 15-19")
        page = Page((self.folder / "page.html").read_text())
        self.assertFalse({tag for tag, _ in page.elements} & {"script", "img", "link"})
        for words in ("<script>Ann</script>", "<img src=x>", REASON, "Accuracy", "100%"):
            self.assertIn(words, page.text)
        ids = page.values("id")
        self.assertEqual(sorted("#" + each for each in ids), sorted(set(page.values("href"))))
        self.assertEqual(page.values("class").count("graph"), 2)
        self.assertIn("arrow", page.values("class"))

    def test_the_input_is_replaced_only_when_asked_and_only_by_all_of_it(self):
        (self.folder / "link.pdn").symlink_to("games.pdn")
        self.assertIn("--force", self.review("games.pdn", "-o", "games.pdn", status=1).stderr)
        for flags in (["--game", 1], ["--to", "html"]):
            self.review("games.pdn", "-o", "link.pdn", "--force", *flags, status=2)
        self.review("mixed.pdn", "-o", "mixed.pdn", "--force", status=1)
        self.assertEqual((self.folder / "games.pdn").read_text("utf-8"), GAMES)
        self.assertEqual((self.folder / "mixed.pdn").read_text("utf-8"), BAD_GAME + GAMES)
        self.review("shot.pdn", "-o", "shot.pdn", "--force")
        self.assertIn("Blunder", (self.folder / "shot.pdn").read_text())

    def test_a_review_in_place_keeps_the_prose_and_the_move_numbers(self):
        late = SHOT.replace("1. 15", "31. 15").replace("2. 19", "32. 19")
        (self.folder / "book.pdn").write_text(f"Chapter one\n\n{late}The end\n")
        done = self.review("book.pdn", "-o", "book.pdn", "--force")
        self.assertIn("lost by 31. 15-19", done.stdout)
        text = (self.folder / "book.pdn").read_text()
        self.assertRegex(text, r"(?s)^Chapter one\n.*31\. 15-19\?\?.*\nThe end\n")

    def test_a_bad_game_is_reported_and_the_rest_are_reviewed(self):
        done = self.review("mixed.pdn", "--json", status=1)
        self.assertIn("mixed.pdn:6: game 1", done.stderr)
        self.assertEqual([each["game"] for each in json_lines(done.stdout)], [2, 3, 4])
        self.review("games.pdn", "--to", "doc", status=2)

    def test_ctrl_c_keeps_the_finished_games(self):
        (self.folder / "two.pdn").write_text('[FEN "B:W7:B2"] 2x11 1-0\n' + GAMES, "utf-8")
        command = [CROWNHEAD, "review", "two.pdn", "--nodes", str(10**11), "-o", "out.pdn"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([*command, "--threads", "1"], cwd=self.folder, **pipes) as process:
            self.assertIn(b"game 1", process.stdout.readline())
            process.send_signal(signal.SIGINT)
            self.assertIn(b"1 of 4 games reviewed", process.communicate(timeout=PATIENCE)[1])
        self.assertEqual(process.returncode, 1)
        self.assertEqual(len(self.json_of("pdn", "check", "out.pdn")), 1)


class AnalysisText(unittest.TestCase):
    def test_depths_that_bring_no_news_are_left_out(self):
        for fen in ("W:WK15,20:B12,K28", "B:WK1,K2,K3:BK30,K31,K32", "W:W19,27,31:B5,12,17"):
            text = run("analyse", fen, "--nodes", 1_000_000).stdout
            self.assertIn(len(re.findall(r"\d\.\d\ds ", text)), range(1, 13), text)

    def test_a_decided_game_is_told_in_words(self):
        text = run("analyse", "B:WK15,20:B12,K32", "--depth", 2, "--lines", 9).stdout
        self.assertRegex(text, r" (win|loss|draw) ")
        self.assertNotRegex(text, r"[+-]\d\d+\.\d\d")
        text = run("analyse", "W:W19,27,31:B5,12,17", "--depth", 20).stdout
        self.assertRegex(text, r"(?s)win in 4 .*White wins in 4 moves")


class Picture(WithFiles):
    def test_the_best_moves_are_arrows(self):
        flags = ("analyse", "W:W19,27,K31:B5,12,17", "--depth", 8, "--lines", 3, "--svg", "a.svg")
        (analysis,) = self.json_of(*flags)
        picture = ElementTree.parse(self.folder / "a.svg").getroot()
        arrows = [each[0].text for each in picture.iterfind(f"{SVG}g[@class='arrow']")]
        self.assertEqual(arrows[::-1], [line["move"] for line in analysis["lines"]])
        self.assertEqual(len(picture.findall(f"{SVG}circle")), 6)
        self.assertEqual(len(picture.findall(f"{SVG}path[@class='king']")), 1)
        self.assertIn("--force", self.run_here(*flags, status=1).stderr)

    def test_any_board_can_go_to_standard_output(self):
        flags = ("startpos", "--variant", "canadian", "--depth", 1, "--svg", "-")
        picture = ElementTree.fromstring(self.run_here("analyse", *flags).stdout)
        self.assertEqual(len(picture.findall(f"{SVG}circle")), 60)

    def test_several_positions_are_refused(self):
        self.run_here("analyse", "games.pdn", "--svg", "a.svg", status=2)
        self.assertEqual(list(self.folder.glob("a.svg*")), [])


class Puzzles(WithFiles):
    def test_mined_puzzles_repeat_and_pass_verification(self):
        mine = ("puzzles", "mine", "--count", 2, "--seed", 3, "--nodes", 4000)
        text = self.run_here(*mine, "--threads", 1).stdout
        self.assertEqual(self.run_here(*mine, "--threads", 3).stdout, text)
        done = self.run_here("puzzles", "verify", "-", "--nodes", 4000, stdin=text)
        self.assertEqual(done.stdout, "2 of 2 puzzles sound\n")

    def test_a_faulty_file_is_explained(self):
        heading = "# crownhead puzzles 1\n"
        for text, cause in (
            ("# crownhead puzzles 2\nB:W21:B1", "begins with"),
            (heading + "B:W21:B1", "line 2: expected FEN # grade"),
            (heading + "B:W21:B1 # grade 1; 1-7; x", "illegal"),
            (heading + "B:W21-32:B1-12 # grade 1; 11-15; x", "does not win"),
        ):
            done = self.run_here("puzzles", "verify", "-", *QUICK, stdin=text, status=1)
            self.assertIn(cause, done.stderr)


class Words(unittest.TestCase):
    def setUp(self):
        self.engine = Session(encoding="utf-8")
        self.addCleanup(self.engine.__exit__)

    def ask(self, word, request=None):
        self.engine.send(word if request is None else f"{word} {json.dumps(request)}")
        *before, answer = self.engine.until(word + " ")
        self.assertFalse([line for line in before if "error" in line])
        return json.loads(answer[len(word) :])

    def refusal(self, line):
        self.engine.send(line)
        return self.engine.until("info string error")[-1]

    def test_a_collection_reads_the_same_in_pieces(self):
        one = "Some prose.\n\n" + GAMES + BAD_GAME + "11-15 22-18 1-0 9-13 22-17 0-1\n\n"
        text = "\ufeff" + (60 * one).replace("\n", "\r\n")
        whole = self.ask("games", {"text": text})["games"]
        self.assertEqual(len(whole), 360)
        self.assertEqual((whole[0]["black"], whole[0]["plies"]), ("Müller, Anna", 4))
        self.assertIn("must capture", whole[3]["error"])
        games, rest = [], ""
        for at in range(0, len(text), 499):
            request = {"text": rest + text[at : at + 499], "partial": at + 499 < len(text)}
            answer = self.ask("games", request)
            games += answer["games"]
            rest = answer["rest"]
            self.assertLess(len(rest), 10_000)
        self.assertEqual([game["pdn"] for game in games], [game["pdn"] for game in whole])

    def test_a_tree_goes_to_pdn_and_back(self):
        tree = self.ask("tree", {"text": GAMES})
        self.assertEqual(tree["moves"][1]["variations"][0]["moves"][0]["nags"], [2])
        text = self.ask("treepdn", tree)
        self.assertEqual(text, run("pdn", "convert", "-", "--game", 1, stdin=GAMES).stdout)
        self.assertEqual(self.ask("tree", {"text": text}), tree)
        custom = {"variant": "russian", "size": 6, "moves": [{"move": "b2-a3"}]}
        self.assertEqual(self.ask("tree", {"text": self.ask("treepdn", custom)})["size"], 6)

    def test_bad_requests_are_explained(self):
        for line, cause in (
            ("games", '"text" must be'),
            ("games [1]", "expected a JSON object"),
            ('tree {"text":"hello"}', "no game"),
            ('treepdn {"moves":[{"move":"11-18"}]}', "illegal"),
            ('treepdn {"moves":[7]}', "expected an object"),
            ('treepdn {"moves":[{"move":"11-15","mark":"} 9-13"}]}', "a mark is"),
            ('treepdn {"version":2,"moves":[]}', "version 1"),
            ("treepdn " + 100_000 * '{"a":', "deep"),
            ('chances {"scores":["x"]}', "list of numbers"),
        ):
            self.assertIn(cause, self.refusal(line))

    def test_review_takes_the_position_or_a_tree(self):
        self.engine.send("position fen B:W27,31,32:B1,15,17 moves 15-19 27-23")
        self.assertEqual(self.ask("review", {"nodes": 2000})["moves"][0]["reason"], REASON)
        self.assertIn("illegal", self.refusal("position startpos moves 1-5"))
        self.assertIn("refused", self.refusal("review"))
        self.assertEqual(self.engine.until("review"), ["review null"])
        tree = self.ask("tree", {"text": SHOT})
        self.engine.send("review " + json.dumps({"tree": tree, "nodes": 2000}))
        *_, progress, answer = self.engine.until("review ")
        self.assertRegex(progress, r"^info review (\d+) \1$")
        comment = json.loads(answer[7:])["tree"]["moves"][0]["comment"]
        self.assertRegex(comment, "^<img src=x>.*" + REASON)

    def test_a_review_stops_and_a_search_waits_for_it(self):
        self.engine.send('review {"nodes":100000000000}', "go depth 1", "isready")
        self.assertEqual(self.engine.until("readyok"), ["readyok"])
        self.engine.send("stop")
        lines = self.engine.until("bestmove")
        self.assertEqual([line for line in lines if line.startswith("review")], ["review null"])
        self.assertIn('review {"version"', run(stdin='review {"nodes":20000}\n').stdout)

    def test_probe_and_chances(self):
        self.assertIsNone(self.ask("probe"))
        self.engine.send("position fen W:WK1:BK10")
        probe = self.ask("probe")
        self.assertEqual(probe["outcome"], "draw")
        found = [(move["move"], move["outcome"]) for move in probe["moves"]]
        self.assertEqual(found, [("1-5", "draw"), ("1-6", "loss")])
        lost, worse, level, won = self.ask("chances", {"scores": [-30000, -50, 0, 1e30]})
        self.assertEqual((lost, round(level, 6), won), (0, 0.5, 1))
        self.assertTrue(0 < worse < 0.5)

    def test_puzzles(self):
        puzzle = self.ask("puzzles")[0]
        self.engine.send(f"position fen {puzzle['fen']}", "go depth 10")
        self.assertEqual(self.engine.until("bestmove")[-1].split()[1], puzzle["solution"][0])

    def test_ballots(self):
        ballots = self.ask("ballots")
        self.assertEqual((len(ballots), sum(each["barred"] for each in ballots)), (174, 18))
        self.assertEqual(
            [ballots[67][key] for key in ("number", "name", "moves")],
            [68, "White Doctor", ["10-14", "22-18", "12-16"]],
        )

    @unittest.skipUnless(SHARED_DATA.is_dir(), "the published ballots are not here")
    def test_ballots_are_the_published_ones(self):
        with (SHARED_DATA / "ballots" / "three_move.tsv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        self.assertEqual(
            [(b["number"], b["moves"], b["name"] or "", b["barred"]) for b in self.ask("ballots")],
            [
                (int(row["acf_number"]), row["moves"].split(), row["name"], row["deck"] == "barred")
                for row in rows
            ],
        )
