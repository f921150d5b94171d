"""Texts written for these tests, as newspapers of each language might have printed them. None reports a real event."""

from typing import NamedTuple


class Texts(NamedTuple):
    # With a place for the credit.
    dateline: str
    short: str
    long: str
    communique: str
    advert: str
    serial: str
    masthead: str


TEXTS = {
    "fr": Texts(
        "Marseille, 1er mars. {}— ",
        "Un violent incendie a détruit la nuit dernière les entrepôts d'une huilerie du quartier nord. Deux pompiers "
        "ont été blessés par la chute d'une poutre. Les dégâts, couverts par une assurance, sont évalués à trois "
        "millions de francs.",
        "La Chambre a repris cet après-midi la discussion du budget de la marine. Le rapporteur a déclaré que les "
        "crédits demandés ne suffiraient pas à remplacer les croiseurs hors d'âge, et il a reproché au gouvernement "
        "d'avoir retardé les commandes. Le ministre a répondu que les arsenaux travaillaient à plein rendement et que "
        "deux unités seraient lancées avant l'automne. Un député de l'opposition a ensuite demandé le renvoi du projet "
        "à la commission des finances. Cette motion, contre laquelle le président du conseil avait posé la question de "
        "confiance, a été repoussée par 312 voix contre 241. La suite du débat est fixée à jeudi matin.",
        "Le ministère de la guerre communique : Au nord de la rivière, nos troupes ont repoussé dans la soirée deux "
        "attaques dirigées contre la ferme et le bois voisin. Nous avons fait une centaine de prisonniers, dont trois "
        "officiers. Sur le reste du front, la lutte d'artillerie a été assez vive. Nos aviateurs ont bombardé une gare "
        "et plusieurs dépôts de munitions.",
        "Vous souffrez de l'estomac, vous dormez mal ? Prenez chaque matin deux Pilules Dorval, le remède recommandé "
        "par les médecins. Des milliers de guérisons ! La boîte 3 fr. 50, les six boîtes 18 francs, franco contre "
        "mandat. En vente dans toutes les pharmacies. Exigez la marque et refusez les imitations.",
        "Madeleine posa la lampe sur la table et regarda longuement le jeune homme. — Vous partez donc ? "
        "murmura-t-elle. — Il le faut, répondit-il d'une voix sourde. Elle sentit son coeur se serrer, et ses yeux se "
        "remplirent de larmes. Le vieux comte, immobile près de la fenêtre, souriait amèrement. (A suivre.)",
        "Les manuscrits non insérés ne sont pas rendus. Toute demande de changement d'adresse doit être accompagnée de "
        "la dernière bande. La reproduction de nos dépêches est interdite sans indication de la source, et la "
        "rédaction décline toute responsabilité quant aux opinions de ses correspondants.",
    ),
    "de": Texts(
        "Hamburg, 1. März. {}",
        "Im Hafen stießen heute früh bei dichtem Nebel ein schwedischer Dampfer und ein Schlepper zusammen. Der "
        "Schlepper sank in wenigen Minuten. Drei Mann der Besatzung wurden gerettet, der Maschinist wird noch vermißt. "
        "Das Seeamt hat eine Untersuchung eingeleitet.",
        "Der Landtag setzte heute die Beratung des Eisenbahnetats fort. Der Berichterstatter erklärte, die Einnahmen "
        "aus dem Güterverkehr seien weit hinter dem Voranschlag zurückgeblieben, so daß mehrere Neubauten verschoben "
        "werden müßten. Der Minister erwiderte, die Regierung denke nicht an eine Erhöhung der Tarife, wolle aber die "
        "Verwaltung vereinfachen. Ein Abgeordneter der Opposition beantragte darauf, die Vorlage an den Ausschuß "
        "zurückzuverweisen. Dieser Antrag wurde nach längerer Aussprache mit 112 gegen 87 Stimmen abgelehnt. Die "
        "nächste Sitzung findet am Donnerstag statt.",
        "Amtlich wird verlautbart: Nördlich des Flusses wiesen unsere Truppen am Abend zwei Angriffe gegen das Gehöft "
        "und den angrenzenden Wald ab. Hundert Gefangene, darunter drei Offiziere, blieben in unserer Hand. An der "
        "übrigen Front war die Artillerietätigkeit lebhaft. Unsere Flieger belegten einen Bahnhof und mehrere "
        "Munitionslager mit Bomben.",
        "Leiden Sie an Husten und Heiserkeit? Dann nehmen Sie Dr. Wendts Brust-Karamellen, ärztlich empfohlen und "
        "tausendfach bewährt! Beutel 30 Pfg., Dose 60 Pfg. Zu haben in allen Apotheken und Drogerien. Verlangen Sie "
        "kostenlos unsere Preisliste und achten Sie auf die Schutzmarke.",
        "Hedwig stellte die Lampe auf den Tisch und sah den jungen Mann lange an. „Du willst also fort?“ flüsterte "
        "sie. „Ich muß“, antwortete er dumpf. Ihr Herz zog sich zusammen, und ihre Augen füllten sich mit Tränen. Der "
        "alte Graf stand regungslos am Fenster und lächelte bitter. (Fortsetzung folgt.)",
        "Für unverlangt eingesandte Manuskripte übernimmt die Schriftleitung keine Gewähr. Im Falle höherer Gewalt "
        "besteht kein Anspruch auf Lieferung der Zeitung. Der Nachdruck unserer Drahtmeldungen ist nur mit genauer "
        "Angabe der Quelle gestattet.",
    ),
    "en": Texts(
        "Denver, March 1. {}— ",
        "Four miners were killed and eleven injured this morning when a cage fell down the main shaft of a coal mine "
        "near here. The state inspector has ordered the pit closed until the hoisting engine has been examined.",
        "The senate resumed debate today on the bill to enlarge the state's irrigation works. The chairman of the "
        "committee declared that the sum asked would not complete the two reservoirs already begun, and blamed the "
        "governor for delaying the contracts. Friends of the administration replied that the engineers were working "
        "day and night and that water would reach the valley before autumn. A motion to send the measure back to "
        "committee was then defeated by a vote of 21 to 14. Leaders of both parties predicted tonight that a final "
        "vote would be reached on Thursday.",
        "The war office issued the following statement: North of the river our troops last evening repulsed two "
        "attacks directed against the farm and the adjoining wood. We took a hundred prisoners, including three "
        "officers. On the rest of the front the artillery was active. Our airmen bombed a railway station and several "
        "ammunition depots.",
        "Does your back ache? Are you tired and nervous? Try Harlow's Kidney Pills, the remedy your neighbors "
        "recommend. Thousands have been cured! Price 50 cents a box at all druggists, or by mail postpaid. Write today "
        "for a free sample, and accept no substitute. Satisfaction guaranteed or your money back.",
        'Margaret set the lamp on the table and looked long at the young man. "So you are going?" she whispered. "I '
        'must," he answered hoarsely. She felt her heart sink, and her eyes filled with tears. The old squire stood '
        "motionless at the window and smiled bitterly. (To be continued.)",
        "This newspaper is a member of the association, which is exclusively entitled to the use for republication of "
        "all news dispatches credited to it or not otherwise credited in this paper, and also the local news published "
        "herein. All rights of republication of special dispatches are also reserved.",
    ),
}
